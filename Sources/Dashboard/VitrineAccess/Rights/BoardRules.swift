/// Decides who sees which board. Nothing else does.
package struct BoardRules {
    /// The groups in each board's `allow`, by the board's id. Nil for one that has none.
    package typealias Audiences = [String: Set<String>?]

    /// What an admin has given each display, by its id.
    var givenToDisplays: [String: Set<String>] = [:]

    private(set) var restricted: Set<String> = []
    private var boardsByGroup: [String: Set<String>] = [:]
    /// Those that have lost their `allow`. They stay in every clearance, because rights change a moment before the
    /// wall does, and whoever is on such a board must not lose it in between.
    private var opened: Set<String> = []

    mutating func apply(_ audiences: Audiences) {
        let limited = audiences.compactMapValues(\.self)
        opened = opened.union(restricted).filter { audiences.keys.contains($0) && limited[$0] == nil }
        (restricted, boardsByGroup) = (Set(limited.keys), [:])
        for (board, groups) in limited {
            for group in groups { boardsByGroup[group, default: []].insert(board) }
        }
    }

    func clearance(of holder: Rights.Holder) -> Clearance {
        guard !holder.isAdmin else { return .everything }
        switch holder {
        case .display(let id): return .boards(opened.union(restricted.intersection(givenToDisplays[id] ?? [])))
        case .token(let scope) where !scope.reads: return .boards(opened)
        default: return .boards(holder.groups.reduce(opened) { $0.union(boardsByGroup[$1] ?? []) })
        }
    }
}
