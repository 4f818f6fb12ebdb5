import VitrineAccess

/// What the reader of a stream sees, as its rights change.
///
/// In a reload they change before the wall does. So it loses a board at once, and gains one only in a later turn, when
/// that board is the one that its new rights were meant for.
package struct StreamRights {
    package private(set) var wall: VisibleWall
    /// Whether it sees less than it may, until ``widen()``.
    package private(set) var isNarrowed = false

    private let caller: Caller
    private let guarded: GuardedWall

    package init(of caller: Caller, on guarded: GuardedWall) {
        (self.caller, self.guarded, wall) = (caller, guarded, guarded.visible(to: caller.rights.clearance))
    }

    /// Tells whether its rights have changed, so that ``widen()`` is due.
    package mutating func narrow() -> Bool {
        let clearance = caller.rights.clearance
        guard clearance != wall.clearance else { return false }
        wall = guarded.visible(to: wall.clearance.intersection(clearance))
        isNarrowed = true
        return true
    }

    /// Tells whether it was due, which it is only once however often the rights changed meanwhile.
    package mutating func widen() -> Bool {
        guard isNarrowed else { return false }
        (wall, isNarrowed) = (guarded.visible(to: caller.rights.clearance), false)
        return true
    }
}
