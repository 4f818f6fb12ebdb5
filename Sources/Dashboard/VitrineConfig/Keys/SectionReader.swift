import VitrineSupport

/// Keeps track of which keys of one map were asked for, so that the others can be reported as unknown.
final class SectionReader {
    let field: ConfigField
    private let entries: [YAMLNode.Entry]
    /// With repeats.
    private var asked: [String] = []
    private var missing: [(key: String, description: String)] = []
    private var failed: Set<String> = []
    /// False once the `type` is unreadable: then nobody can say which keys belong here.
    var knowsItsKeys = true

    init(_ field: ConfigField, entries: [YAMLNode.Entry]) {
        self.field = field
        self.entries = entries
    }

    func child(_ key: String) -> ConfigField? {
        entries.first { $0.key == key }.map { field.child($0.value, named: key) }
    }

    func read<Value>(_ key: String, _ value: () -> ConfigValue<Value>, isRequired: Bool, description: String) -> Value?
    {
        asked.append(key)
        guard let child = child(key) else {
            if isRequired { missing.append((key, description)) }
            return nil
        }
        guard isRequired || !child.isBlank else { return nil }
        let result = value().read(child)
        if result == nil { failed.insert(key) }
        return result
    }

    /// Stays silent where the complaint is likely to follow from one that was already made.
    func reject(_ key: String?, _ message: String) {
        if let key, let child = child(key) {
            asked.append(key)
            if failed.insert(key).inserted { child.report(message) }
        } else if failed.isEmpty, missing.isEmpty {
            field.context.report(key.map { "\($0): \(message)" } ?? message, at: field.node.position)
        }
    }

    func finish(isTopLevel: Bool) {
        let unknown = entries.filter { !asked.contains($0.key) && !(isTopLevel && $0.key.hasPrefix("x-")) }
        let unused = unknown.isEmpty ? [] : asked.uniqued().filter { child($0) == nil }
        var misspelt: Set<String> = []
        let keysByLine = Dictionary(entries.map { ($0.position.line, 1) }, uniquingKeysWith: +)
        for entry in unknown {
            let meant = Suggestion.nearest(to: entry.key, among: unused)
            guard knowsItsKeys || missing.contains(where: { $0.key == meant }) else { continue }
            if let meant { misspelt.insert(meant) }
            let sharesLine = keysByLine[entry.position.line] != 1
            field.context.report(complaint(about: entry, meant: meant, sharesLine: sharesLine), at: entry.position)
        }
        for (key, description) in missing where !misspelt.contains(key) {
            field.context.report("the key \"\(key)\" is missing. \(description)", at: field.node.position)
        }
    }

    private func complaint(about entry: YAMLNode.Entry, meant: String?, sharesLine: Bool) -> String {
        if let meant { return "unknown key \(Suggestion.quoted(entry.key)); did you mean \"\(meant)\"?" }
        if entry.key.contains("\u{A0}") { return "replace the no-break spaces in this line with ordinary ones" }
        // Such a "key" is part of a value, perhaps of a secret one, so it is not shown.
        if entry.value.isNull, entry.key.contains(":") { return "unknown key; put a space after the colon" }
        if entry.value.isNull, sharesLine {
            return "unknown key without a value; inside { }, put quotes around text that contains a comma"
        }
        let advice = Suggestion.advice(for: entry.key, among: asked.uniqued(), called: "keys here")
        return "unknown key \(Suggestion.quoted(entry.key)); \(advice)"
    }
}
