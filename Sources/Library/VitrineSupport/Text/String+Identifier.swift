extension String {
    /// Whether this matches `[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}`, the form of every id.
    package var isIdentifier: Bool {
        (1...64).contains(utf8.count) && first != "." && first != "-"
            && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_.-".contains($0)) }
    }
}
