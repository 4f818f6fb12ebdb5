extension Duration {
    /// A limit as an error message states it: "10 s" or "250 ms".
    package var inWords: String {
        let (seconds, attoseconds) = components
        guard attoseconds != 0, abs(seconds) < 60 else { return "\(seconds) s" }
        return "\(milliseconds) ms"
    }
}

extension Int {
    /// A limit as an error message states it: "16 MiB", "32 KiB" or "100 bytes".
    package var bytesInWords: String {
        if self > 0, isMultiple(of: 1 << 20) { return "\(self >> 20) MiB" }
        if self > 0, isMultiple(of: 1 << 10) { return "\(self >> 10) KiB" }
        return "\(self) bytes"
    }
}
