import VitrineAccess
import VitrineHTTP
import VitrineRx

/// How a route gets at the wall.
package struct GuardedWall {
    package let gate: Gate

    private let wall: Wall

    package init(_ wall: Wall, gate: Gate) { (self.wall, self.gate) = (wall, gate) }

    /// Emits whenever what somebody sees may have changed.
    package var changesOfRights: Observable<Void> { .merge(gate.changes, wall.outline.skip(1).map { _ in }) }

    package func visible(to request: Request, for permission: Permission = .view) -> VisibleWall {
        visible(to: gate.caller(of: request, to: permission).rights.clearance)
    }

    package func visible(to clearance: Clearance) -> VisibleWall { VisibleWall(wall, to: clearance) }
}
