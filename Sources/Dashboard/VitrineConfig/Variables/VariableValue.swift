import VitrineJSON
import VitrineSupport

/// What one of a board's variables stands for.
public struct VariableValue: Hashable, Sendable {
    /// How a query is to write it, whatever its place there.
    package enum Format: String, CaseIterable, Sendable { case raw, pipe, regex, text }

    /// Those that are chosen.
    public var values: [String]
    /// What people are shown for it, such as "All".
    public var text: String
    /// Whether the variable can have several values, however many it has now.
    public var isList = false
    /// Whether All is chosen.
    public var isAll = false
    /// A pattern from the file that stands for All in a query, in place of every option.
    package var pattern: String?
    /// The variables that its options depend on.
    package var parents: Set<String> = []
    /// Whether its options are written in the file, rather than taken from a source.
    package var isFixed = true
    /// Whether it is made up, to check a file whose real options are not known yet.
    package var isStandIn = false
    /// What one mention of it asks for, as `$(host:raw)` does.
    package var format: Format?

    package init(_ values: [String], text: String? = nil) {
        (self.values, self.text) = (values, text ?? values.joined(separator: ", "))
    }

    /// Text, or a list of texts if the variable can have several values.
    package var json: JSON { isList ? .array(values.map(JSON.string)) : JSON(values.first) }

    /// For a place that takes one text.
    public var joined: String { values.joined(separator: ",") }

    /// A regular expression that matches these values and no others.
    package var alternatives: String {
        let each = values.map(\.escapedForPattern)
        return each.only ?? "(\(each.joined(separator: "|")))"
    }

    var fingerprint: JSON { [json, JSON(pattern), .bool(isAll), .bool(isFixed)] }
}

/// The values of a board's variables, by name.
package typealias VariableValues = [String: VariableValue]

extension String {
    /// Names that start with `__` are kept for what a source provides, such as `$__interval`.
    package var isVariableName: Bool {
        unicodeScalars.allSatisfy(\.continuesVariableName) && first?.isNumber == false && !hasPrefix("__")
    }
}

extension Unicode.Scalar {
    package var continuesVariableName: Bool {
        ("a"..."z").contains(self) || ("A"..."Z").contains(self) || ("0"..."9").contains(self) || self == "_"
    }
}
