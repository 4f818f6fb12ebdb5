/// A place in a configuration file. Lines and columns count from 1.
package struct ConfigPosition: Sendable, Hashable, Comparable {
    package static let start = ConfigPosition(line: 1, column: 1)

    package let line: Int
    package let column: Int
    /// Set in place of those two within a part of a draft.
    package var part: String?

    package static func < (left: Self, right: Self) -> Bool { (left.line, left.column) < (right.line, right.column) }
}

/// One thing that is wrong with a file.
package struct ConfigProblem: Error, Hashable {
    package let position: ConfigPosition
    package let message: String

    package init(position: ConfigPosition, message: String) { (self.position, self.message) = (position, message) }
}

/// Everything that is wrong with a file, in the file's order.
package struct ConfigErrors: Error, Equatable, CustomStringConvertible {
    package let file: String
    package let problems: [ConfigProblem]

    package init(file: String, problems: [ConfigProblem]) { (self.file, self.problems) = (file, problems) }

    /// One `FILE:LINE:COLUMN: message` for each problem.
    package var lines: [String] { problems.map { "\(file):\($0.position.line):\($0.position.column): \($0.message)" } }

    package var description: String { lines.joined(separator: "\n") }
}

/// Thrown by custom syntax to refuse a value.
///
/// Say what was expected, and leave the value out: the key, the position and the value as written are added.
public struct ConfigFault: Error, CustomStringConvertible {
    /// What was expected.
    public let description: String

    /// Says what was expected, as in "expected a size such as 2x1".
    public init(_ description: String) { self.description = description }
}
