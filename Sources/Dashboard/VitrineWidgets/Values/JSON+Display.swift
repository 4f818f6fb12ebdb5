import VitrineFormats
import VitrineJSON
import VitrineSupport

extension JSON {
    /// The number that this is, or that it spells: jobs often send numbers as text.
    package var numeric: Double? {
        guard let text = string?.stripped else { return double.flatMap { $0.isFinite ? $0 : nil } }
        // Swift would also read hexadecimal, "nan" and "inf".
        guard text.utf8.count <= 64, text.allSatisfy("0123456789+-.eE".contains) else { return nil }
        return Double(text).flatMap { $0.isFinite ? $0 : nil }
    }

    package var isScalar: Bool { array == nil && object == nil }

    /// Text as it is, null as nothing, and anything else as JSON.
    package var wholeText: String { string ?? (isNull ? "" : text) }

    /// The same, no longer than a label may be.
    package var displayText: String { wholeText.cut() }

    /// The value, if this is text, no longer than a label may be.
    package var label: String? { string?.cut() }

    /// What a row shows for this: a number, a truth value or null as it is, and anything else as text.
    package var cell: JSON { isScalar && string == nil ? self : .string(displayText) }

    /// An address that a page may link to.
    var webLink: String? {
        guard let text = string, text.utf8.count <= String.longestLink else { return nil }
        return ["http://", "https://"].contains(where: text.lowercased().hasPrefix) ? text : nil
    }

    /// A date as text, or a count of seconds or milliseconds since 1970 that is large enough to be one.
    var timestamp: Timestamp? {
        guard let number = numeric else { return string.flatMap(DateText.milliseconds(parsing:)) }
        guard (1e9..<1e14).contains(number) else { return nil }
        return Int(number < 1e11 ? number * 1000 : number)
    }

    /// The first of these keys that has a value.
    package func first(of keys: String...) -> JSON? {
        keys.lazy.compactMap { self[$0] }.first { !$0.isNull }
    }

    /// What this holds, to help someone choose a field.
    package var outline: String {
        if let object { return object.isEmpty ? "it is empty" : "its keys are \(Suggestion.list(object.map(\.key)))" }
        return "it is \(kindName)"
    }
}

extension [String] {
    /// The same names with repeats numbered, for use as keys.
    var madeUnique: [String] {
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
