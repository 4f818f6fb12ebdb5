/// Why some data cannot be read, and what to do about it.
public struct FormatError: Error, Equatable, CustomStringConvertible {
    /// The cause, in a sentence for viewers.
    public let description: String

    package init(_ description: String) { self.description = description }
}
