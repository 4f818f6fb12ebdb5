/// What a token is good for.
package struct TokenScope: Equatable {
    static let admin = TokenScope(pushPatterns: [], reads: true, administers: true)

    /// Ids, in which `*` stands for any run of characters.
    let pushPatterns: [String]
    let reads: Bool
    let administers: Bool

    func allows(_ permission: Permission) -> Bool {
        if administers { return true }
        switch permission {
        case .view: return reads
        case .push(let id): return pushPatterns.contains { Self.pattern($0, matches: id) }
        // A job that may change every board's data may as well reload it, as Smashing's jobs do.
        case .reloadPages: return pushPatterns.contains("*")
        case .administer: return false
        }
    }

    private static func pattern(_ pattern: String, matches id: String) -> Bool {
        let pieces = pattern.split(separator: "*", omittingEmptySubsequences: false)
        guard pieces.count > 1, let first = pieces.first, let last = pieces.last else { return pattern == id }
        guard id.hasPrefix(first) else { return false }
        var rest = id.dropFirst(first.count)
        for piece in pieces.dropFirst().dropLast() where !piece.isEmpty {
            guard let found = rest.firstRange(of: piece) else { return false }
            rest = rest[found.upperBound...]
        }
        return rest.hasSuffix(last)
    }
}
