/// Why some text is not JSON, and where.
public struct JSONSyntaxError: Error, Hashable, CustomStringConvertible {
    /// The line of the fault, counted from 1.
    public let line: Int
    /// The character within that line, counted from 1.
    public let column: Int
    /// What is wrong there.
    public let cause: String

    /// The position and the cause, in one sentence.
    public var description: String { "invalid JSON at line \(line), column \(column): \(cause)" }
}

extension JSONSyntaxError {
    init(_ cause: String, after prefix: ArraySlice<UInt8>) {
        let lines = prefix.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        let characters = lines.last?.count(where: { !UTF8.isContinuation($0) }) ?? 0
        self.init(line: lines.count, column: characters + 1, cause: cause)
    }
}
