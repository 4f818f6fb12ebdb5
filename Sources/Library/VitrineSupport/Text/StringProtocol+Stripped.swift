extension StringProtocol {
    /// The text without the white space at either end.
    public var stripped: String {
        let text = String(self)
        // Every cell of a file comes by here, and asking about a Character is slow.
        if let first = text.utf8.first, let last = text.utf8.last, (0x21...0x7E).contains(first),
            (0x21...0x7E).contains(last)
        {
            return text
        }
        guard let first = text.firstIndex(where: { !$0.isWhitespace }),
            let last = text.lastIndex(where: { !$0.isWhitespace })
        else { return "" }
        return String(text[first...last])
    }
}
