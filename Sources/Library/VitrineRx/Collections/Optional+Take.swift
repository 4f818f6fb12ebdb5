extension Optional {
    /// In place of the standard library's, which generic code calls only after looking up the metadata of two types.
    @inline(__always)
    mutating func take() -> Wrapped? {
        let taken = self
        self = nil
        return taken
    }
}
