/// A value that a widget cannot show, with advice on the key that would mend it.
public struct WidgetError: Error, CustomStringConvertible {
    /// The cause and the advice, for viewers.
    public let description: String

    /// Says what is wrong, in a sentence or two.
    public init(_ description: String) { self.description = description }
}
