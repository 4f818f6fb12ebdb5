/// A value that remembers where it was written, for checks that need the rest of the file.
///
/// Only the value counts in comparisons, so moving a line changes nothing.
public struct Located<Value> {
    /// What was read.
    public let value: Value
    /// Nil for a stand-in or a default.
    package let position: ConfigPosition?
    /// The value as it was written, in quotes, for messages.
    package let quoted: String
}

extension Located {
    /// A value that is not in the file, such as a default.
    public init(_ value: Value) { self.init(value: value, position: nil, quoted: "\"\"") }

    /// A part of the value, at the same place.
    package func map<Part>(_ part: (Value) -> Part) -> Located<Part> {
        Located<Part>(value: part(value), position: position, quoted: quoted)
    }
}

extension Located: Sendable where Value: Sendable {}

extension Located: Equatable where Value: Equatable {
    /// Compares the values, wherever they were written.
    public static func == (left: Self, right: Self) -> Bool { left.value == right.value }
}

/// One key of a map whose keys are the user's own, with its value.
public struct ConfigEntry<Value> {
    /// The key, with its place in the file.
    public let key: Located<String>
    /// What it is set to.
    public let value: Value

    /// The key alone.
    public var name: String { key.value }
}

extension ConfigEntry: Sendable where Value: Sendable {}
extension ConfigEntry: Equatable where Value: Equatable {}
