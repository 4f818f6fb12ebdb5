import VitrineSupport

/// What a token is good for.
package struct TokenScope: Equatable {
    static let admin = TokenScope(pushPatterns: [], reads: true, administers: true)

    /// Ids, in which `*` stands for any run of characters.
    let pushPatterns: [String]
    let reads: Bool
    var administers: Bool
    var groups: Set<String> = []
    /// Its name in the configuration.
    var name = "the admin token"

    func allows(_ permission: Permission) -> Bool {
        if administers { return true }
        switch permission {
        case .view: return reads
        case .push(let id): return pushPatterns.contains(where: id.matches(wildcards:))
        // A job that may change every board's data may as well reload it, as Smashing's jobs do.
        case .reloadPages: return pushPatterns.contains("*")
        case .act: return true
        case .administer: return false
        }
    }
}
