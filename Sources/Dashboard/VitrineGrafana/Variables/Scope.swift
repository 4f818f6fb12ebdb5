import VitrineConfig
import VitrineSupport

/// A dashboard's variables, and the rewriting of the text that names them.
struct Scope {
    struct Variable {
        /// Whether it is `multi` or has All, so that Grafana escapes it for a pattern.
        var isList = false
        /// Whether its options are in the file.
        var isFixed = false
        /// Why it is not carried over.
        var refusal: String?
    }

    private struct Mention {
        let name: String
        let format: String?
        /// What follows the name after a dot, as in `${__field.labels.job}`.
        let path: String?
        let written: Substring
    }

    private static let longestQuery = 16_000
    private static let timings = Set(
        ["interval", "rate_interval", "range"].flatMap { ["__\($0)", "__\($0)_ms"] } + ["__range_s"])
    private static let formats = ["raw": "raw", "csv": "raw", "pipe": "pipe", "regex": "regex", "text": "text"]

    var variables: [String: Variable] = [:]
    /// The values of an export's `__inputs`.
    var constants: [String: String] = [:]

    /// Text for people. A variable that is not carried over stays as it is written.
    func prose(_ text: String) -> ConfigDraft {
        rewrite(text) { mention, _ in
            if mention.name == "__field", let label = mention.path, label.hasPrefix("labels.") {
                return "{{\(label.dropFirst(7))}}".escapedForConfiguration
            }
            return variables[mention.name].flatMap { $0.refusal == nil ? .some("") : nil }
        }
    }

    /// A value such as an interval or a pattern.
    func plain(_ text: String) throws(Refusal) -> ConfigDraft {
        try rewrite(text) { mention, _ throws(Refusal) in try variable(mention).map { _ in "" } }
    }

    /// Grafana escapes a value by the kind of its variable, and Vitrine by its place. So a format says where they differ.
    func query(_ text: String) throws(Refusal) -> ConfigDraft {
        guard text.utf8.count <= Self.longestQuery else {
            throw Refusal("a query is longer than \(Self.longestQuery) bytes")
        }
        return try rewrite(text) { mention, start throws(Refusal) in
            let before = String(text[..<start])
            if Self.timings.contains(mention.name) { return "$" + mention.name }
            guard let variable = try variable(mention) else { return nil }
            guard mention.path == nil, let format = mention.format.map({ Self.formats[$0] }) ?? "" else {
                throw Refusal("the form \(mention.written) is not supported")
            }
            guard let quote = before.openQuote(among: "\"'`", raw: "`") else {
                return variable.isFixed && !variable.isList || format == "raw" ? "$(\(mention.name):raw)" : ""
            }
            let opening = before[..<(before.unicodeScalars.lastIndex(of: quote) ?? before.endIndex)].stripped
            let isPattern = opening.hasSuffix("=~") || opening.hasSuffix("!~")
            let needed =
                !format.isEmpty ? format : variable.isList == isPattern ? nil : variable.isList ? "regex" : "raw"
            return needed.map { "$(\(mention.name):\($0))" } ?? ""
        }
    }

    /// The variable that is all of that text.
    func name(in text: String) -> String? { Self.mention(at: text[...]).flatMap { $0.written == text ? $0.name : nil } }

    private func variable(_ mention: Mention) throws(Refusal) -> Variable? {
        if mention.name.hasPrefix("__") { throw Refusal("the built-in variable $\(mention.name) is not supported") }
        if let refusal = variables[mention.name]?.refusal { throw Refusal("it needs $\(mention.name), and \(refusal)") }
        return variables[mention.name]
    }

    /// `spell` gives nil for what stays as it is, and nothing for the plain name of the variable.
    private func rewrite<Failure>(_ text: String, spell: (Mention, _ start: String.Index) throws(Failure) -> String?)
        throws(Failure) -> ConfigDraft
    {
        var (rest, template) = (text[...], "")
        while let start = rest.firstIndex(where: { $0 == "$" || $0 == "[" }) {
            template += rest[..<start]
            let mention = Self.mention(at: rest[start...])
            let written = mention?.written ?? rest[start...start]
            rest = rest[written.endIndex...]
            guard let mention, constants[mention.name] == nil, let spelt = try spell(mention, start)
            else {
                template += (mention.flatMap { constants[$0.name] } ?? String(written)).escapedForConfiguration
                continue
            }
            let runsOn = rest.first.map { $0.continuesName || "$[".contains($0) && !constants.isEmpty } == true
            template += !spelt.isEmpty ? spelt : runsOn ? "$(\(mention.name))" : "$\(mention.name)"
        }
        return .template(template + rest)
    }

    /// `$name`, `${name.path:format}` or `[[name:format]]`.
    private static func mention(at text: Substring) -> Mention? {
        let (opening, closing) = text.hasPrefix("${") ? (2, "}") : text.hasPrefix("[[") ? (2, "]]") : (1, "")
        let name = text.dropFirst(opening).prefix(while: \.continuesName)
        guard !name.isEmpty, opening == 2 || text.first == "$" else { return nil }
        let extra = closing.isEmpty ? "" : text[name.endIndex...].prefix(200).prefix { $0 != closing.first }
        let length = opening + name.count + extra.count
        guard text.dropFirst(length).hasPrefix(closing), extra.first.map(".:".contains) != false else { return nil }
        let parts = extra.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        return Mention(
            name: String(name), format: parts.dropFirst().first.map(String.init),
            path: parts[0].isEmpty ? nil : String(parts[0].dropFirst()), written: text.prefix(length + closing.count))
    }
}

extension Character {
    fileprivate var continuesName: Bool { unicodeScalars.allSatisfy(\.continuesVariableName) }
}
