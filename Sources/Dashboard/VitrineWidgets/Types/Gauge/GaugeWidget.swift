import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct GaugeWidget: Widget {
    /// An end of the scale: fixed, or another field of the value.
    private enum Bound {
        case fixed(Double)
        case field(FieldPath)

        func value(in json: JSON) throws -> Double? {
            switch self {
            case .fixed(let number): number
            case .field(let path): try path.value(in: json).numeric
            }
        }
    }

    let showsFigures = true
    private let figure: Figure
    private let min: Bound?
    private let max: Bound?

    var thresholds: Thresholds { figure.thresholds }
    var keepsHistory: Bool { figure.keepsHistory }

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        let bound = ConfigValue<FieldPath>.fieldPath.map { JSON.string("\($0)").numeric.map(Bound.fixed) ?? .field($0) }
        min = keys.optional("min", bound, "The start of the scale, as a number or a field; 0 if unset.")
        max = keys.optional("max", bound, "The end of the scale, as a number or a field; 100 if unset.")
        if case (.fixed(let low), .fixed(let high)) = (min ?? .fixed(0), max ?? .fixed(100)), low >= high {
            keys.reject(keys.has("max") ? "max" : "min", "max must be greater than min")
        }
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        guard var content = try figure.content(for: value, preferring: ["value", "current"]) else { return nil }
        if let text = content.data["value"]?.string {
            throw WidgetError("A gauge needs a number, but the value is \(Suggestion.quoted(text)).")
        }
        content.data["min"] = .number(try value.pushed("min")?.numeric ?? min?.value(in: value.json) ?? 0)
        content.data["max"] = .number(try value.pushed("max")?.numeric ?? max?.value(in: value.json) ?? 100)
        content.data["marks"] = thresholds.marks
        return content
    }
}
