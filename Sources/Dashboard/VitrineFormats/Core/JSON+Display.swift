import VitrineJSON
import VitrineSupport

extension JSON {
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

extension [String] {
    /// The same names with repeats numbered, for use as keys.
    package var madeUnique: [String] {
        var counts: [String: Int] = [:]
        var taken = Set(self)
        return map { name in
            counts[name, default: 0] += 1
            guard counts[name] != 1 else { return name }
            while !taken.insert("\(name) (\(counts[name, default: 0]))").inserted { counts[name, default: 0] += 1 }
            return "\(name) (\(counts[name, default: 0]))"
        }
    }
}
