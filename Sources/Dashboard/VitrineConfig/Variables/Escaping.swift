import VitrineJSON
import VitrineSupport

/// How a variable is written into one kind of text, so that its value stays a value.
public struct Escaping: Sendable {
    /// `before` is all the text up to the variable. A fault's message follows the variable's name.
    package let spell: @Sendable (VariableValue, _ before: String) throws(ConfigFault) -> String
    /// Whether a dollar means nothing else there, so that a name which nearly is a variable's must be a slip.
    var catchesSlips = false

    /// One for a syntax of your own. `before` is all the text up to the variable, and a fault's message follows the
    /// variable's name. `catchesSlips` says that a dollar means nothing else there.
    public init(
        catchesSlips: Bool = false,
        _ spell: @escaping @Sendable (VariableValue, _ before: String) throws(ConfigFault) -> String
    ) {
        (self.catchesSlips, self.spell) = (catchesSlips, spell)
    }

    /// What people read, such as a title.
    public static let prose = Escaping { value, _ in value.text }

    /// Text with no syntax that a value could break out of.
    public static let plain = Escaping { value, _ in value.joined }

    /// A program or a file, which only the configuration may offer.
    public static let fixed = Escaping { value, _ throws(ConfigFault) in
        guard value.isFixed else {
            throw ConfigFault("takes its options from a source, and only those in this file may choose this")
        }
        return try value.only()
    }

    /// A host, a path's segment or a query's value, by where it stands.
    public static let url = Escaping { value, before throws(ConfigFault) in
        guard let start = before.firstRange(of: "://") else { return try fixed.spell(value, before) }
        let rest = before[start.upperBound...]
        guard rest.contains(where: "/?#".contains) else { return try value.host() }
        guard rest.contains(where: "?#".contains) || !value.values.contains(where: ["", ".", ".."].contains) else {
            throw ConfigFault("is only dots or nothing, which would leave the address's path")
        }
        return try form.spell(value, before)
    }

    /// A value of a query or a form. The commas between several are the only ones that are not encoded.
    public static let form = Escaping { value, _ in
        value.values.map { PercentCoding.encode($0) }.joined(separator: ",")
    }

    /// A part of a string, or else a whole value.
    public static let json = Escaping { value, before in
        guard before.openQuote(among: "\"") == nil else {
            return String(decoding: JSON.string(value.joined).bytes.dropFirst().dropLast(), as: UTF8.self)
        }
        let isNumber = !value.isList && (try? JSON(parsing: value.joined))?.double != nil
        return isNumber ? value.joined : value.json.text
    }

    /// A part of a regular expression.
    public static let pattern = Escaping { value, _ in value.pattern ?? value.alternatives }

    /// Text or an attribute's value in XML or HTML.
    public static let xml = Escaping { value, _ in value.joined.escapedForMarkup }
}

extension VariableValue {
    /// Its one value, or a fault if it has none or several.
    public func only() throws(ConfigFault) -> String {
        guard let value = values.only else {
            throw ConfigFault("has \(values.count) values where one is needed; choose one, or repeat over it")
        }
        return value
    }

    private func isHost(_ text: String) -> Bool {
        text.unicodeScalars.allSatisfy { $0.properties.isIDContinue || ".-:[]".unicodeScalars.contains($0) }
    }

    fileprivate func host() throws(ConfigFault) -> String {
        let host = try only()
        guard isHost(host) else { throw ConfigFault("is \(Suggestion.quoted(host)), which cannot be a host") }
        return host
    }
}
