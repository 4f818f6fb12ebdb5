/// Why some data cannot be read, and what to do about it.
package struct FormatError: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}
