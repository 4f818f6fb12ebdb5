import VitrineJSON
import VitrineRx

/// A value that a view shows: a constant, or one that follows from Outputs.
struct Property {
    var sources: [OutputPath] = []
    let read: (Bindings) -> JSON

    func or(_ other: Property) -> Property {
        Property(sources: sources + other.sources) { .bool(read($0) == true || other.read($0) == true) }
    }
}

extension Property {
    init(_ constant: JSON) { self.init { _ in constant } }

    init<Text: StringProtocol>(_ text: Text?) { self.init(text.map { JSON.string(String($0)) } ?? .null) }

    /// `otherwise` stands in until the Output has a value.
    init<Output, Value>(
        _ output: KeyPath<Output, Driver<Value>>, otherwise: JSON = .null, _ write: @escaping (Value) -> JSON
    ) {
        self.init(sources: [OutputPath(output)]) { $0.latest(output).map(write) ?? otherwise }
    }
}

extension JSON {
    /// JSON has no infinity and no NaN, so they are missing values.
    static func figure(_ value: Double?) -> JSON { value.flatMap { $0.isFinite ? .number($0) : nil } ?? .null }
}
