import Glibc

extension String {
    /// Whether it holds those very bytes. The standard library's search is a hundred times slower, as it is generic.
    package func containsBytes(of part: String) -> Bool {
        var (text, part) = (self, part)
        return text.withUTF8 { text in
            part.withUTF8 { part in
                guard let wanted = part.baseAddress, let first = part.first else { return true }
                guard let start = text.baseAddress, text.count >= part.count else { return false }
                return (0...text.count - part.count).contains {
                    start[$0] == first && memcmp(start + $0, wanted, part.count) == 0
                }
            }
        }
    }
}
