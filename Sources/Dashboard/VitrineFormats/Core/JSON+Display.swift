import VitrineJSON
import VitrineSupport

extension JSON {
    package var isScalar: Bool {
        switch self {
        case .array, .object: false
        default: true
        }
    }

    /// Text as it is, null as nothing, and anything else as JSON.
    public var wholeText: String { string ?? (isNull ? "" : text) }

    /// The number that this is, or that it spells: jobs often send numbers as text.
    public var numeric: Double? { string?.plainNumber ?? double.flatMap { $0.isFinite ? $0 : nil } }

    /// As text, no longer than a label may be.
    public var displayText: String { wholeText.cut() }

    /// In quotes and cut short, for a message.
    public var quoted: String { Suggestion.quoted(wholeText) }

    /// The value, if this is text, no longer than a label may be.
    public var label: String? { string?.cut() }

    /// An address that a page may link to.
    public var webLink: String? {
        guard let text = string, text.utf8.count <= String.longestLink else { return nil }
        return ["http://", "https://"].contains(where: text.lowercased().hasPrefix) ? text : nil
    }

    /// The first of these keys that has a value.
    public func first(of keys: String...) -> JSON? {
        keys.lazy.compactMap { self[$0] }.first { !$0.isNull }
    }

    /// What this holds, to help someone choose a field.
    public var outline: String {
        if let object { return object.isEmpty ? "it is empty" : "its keys are \(Suggestion.list(object.map(\.key)))" }
        return "it is \(kindName)"
    }
}
