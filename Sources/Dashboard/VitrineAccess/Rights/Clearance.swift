/// Which of the boards that have `allow` somebody sees. All who have the same one can share what they are shown.
package enum Clearance: Hashable {
    case everything
    case boards(Set<String>)

    package func covers(_ board: String) -> Bool {
        if case .boards(let ids) = self { ids.contains(board) } else { true }
    }

    package func intersection(_ other: Clearance) -> Clearance {
        if case .boards(let ids) = self { .boards(ids.filter(other.covers)) } else { other }
    }
}
