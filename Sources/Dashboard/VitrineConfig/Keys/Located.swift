/// A value that remembers where it was written, for checks that need the rest of the file.
///
/// Only the value counts in comparisons, so moving a line changes nothing.
package struct Located<Value> {
    package let value: Value
    /// Nil for a stand-in or a default.
    package let position: ConfigPosition?
    /// The value as it was written, in quotes, for messages.
    package let quoted: String
}

extension Located {
    /// A value that is not in the file, such as a default.
    package init(_ value: Value) { self.init(value: value, position: nil, quoted: "\"\"") }

    /// A part of the value, at the same place.
    package func map<Part>(_ part: (Value) -> Part) -> Located<Part> {
        Located<Part>(value: part(value), position: position, quoted: quoted)
    }
}

extension Located: Sendable where Value: Sendable {}

extension Located: Equatable where Value: Equatable {
    package static func == (left: Self, right: Self) -> Bool { left.value == right.value }
}

/// One key of a map whose keys are the user's own, with its value.
package struct ConfigEntry<Value> {
    package let key: Located<String>
    package let value: Value

    package var name: String { key.value }
}

extension ConfigEntry: Sendable where Value: Sendable {}
extension ConfigEntry: Equatable where Value: Equatable {}
