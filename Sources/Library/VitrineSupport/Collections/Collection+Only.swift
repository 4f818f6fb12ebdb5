extension Collection {
    /// The element, if there is exactly one.
    package var only: Element? { count == 1 ? first : nil }
}
