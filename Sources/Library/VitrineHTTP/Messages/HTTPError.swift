/// A refusal. Thrown from a handler, it becomes `{"error": message}` with that status.
package struct HTTPError: Error, Equatable, CustomStringConvertible {
    package let status: Int
    /// What is wrong and what to do about it.
    package let message: String

    package init(_ status: Int, _ message: String) {
        self.status = status
        self.message = message
    }

    package var response: Response { .error(status, message) }

    package var description: String { message }
}
