extension String {
    /// An id or key as a heading: `open-orders` gives "Open orders", and `cpu_load` "CPU load".
    package var asTitle: String {
        let acronyms: Set<Substring> = ["api", "ci", "cpu", "dns", "gpu", "http", "id", "ip", "pid", "ram", "url"]
        let words = split { "-_ ".contains($0) }.map { acronyms.contains($0) ? $0.uppercased() : String($0) }
            .joined(separator: " ")
        return words.isEmpty ? self : words.capitalised
    }
}

extension StringProtocol {
    package var capitalised: String { prefix(1).uppercased() + dropFirst() }
}
