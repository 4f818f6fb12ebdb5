import VitrineConfig
import VitrineFormats
import VitrineJSON

/// The `min` and `max` of a dial or a bar.
public struct ScaleEnds: Sendable {
    /// Fixed, or another field of the value.
    private enum Bound {
        case fixed(Double)
        case field(FieldPath)

        func value(in source: SourceValue) throws -> Double? {
            switch self {
            case .fixed(let number): number
            case .field(let path): try source.value(at: path).numeric
            }
        }
    }

    private let min: Bound?
    private let max: Bound?
    private let usualMax: Double?

    /// Reads both keys. Without a `usualMax`, the scale ends where the figures do.
    public init(_ keys: ConfigKeys, usualMax: Double?) {
        let bound = ConfigValue<FieldPath>.fieldPath.map { JSON.string("\($0)").numeric.map(Bound.fixed) ?? .field($0) }
        min = keys.optional("min", bound, "The start of the scale, as a number or a field; 0 if unset.")
        max = keys.optional("max", bound, "The end of the scale, as a number or a field.")
        self.usualMax = usualMax
        if case (.fixed(let low), .fixed(let high)) = (min ?? .fixed(0), max ?? .fixed(usualMax ?? .infinity)),
            low >= high
        {
            keys.reject(keys.has("max") ? "max" : "min", "max must be greater than min")
        }
    }

    /// Both for that value, as the `others` of a ``Figure``.
    public func ends(in value: SourceValue) throws -> KeyValuePairs<String, Double?> {
        [
            "min": try value.pushed("min")?.numeric ?? min?.value(in: value) ?? 0,
            "max": try value.pushed("max")?.numeric ?? max?.value(in: value) ?? usualMax,
        ]
    }
}
