import VitrineAccess
import VitrineFlow
import VitrineHTTP
import VitrineLive
import VitrineLoop
import VitrineStore

/// What every session shares.
package final class App {
    let wall: Wall
    let gate: Gate
    let passwords: PasswordCheck
    let shares: Shares
    package let displays: Displays
    package let takeovers: Takeovers
    /// The `account` slot of everyone who is not signed in.
    let signInOffer = Scene(kind: "account", id: "account")
    let tabListViewers: Audience<TabsCoordinator, TabList>
    let takeoverViewers: Audience<TabsCoordinator, Bool>

    package init(wall: Wall, gate: Gate, store: any Store, log: Log) {
        self.wall = wall
        self.gate = gate
        passwords = PasswordCheck(gate: gate, workers: wall.services.workers, log: log)
        shares = Shares(wall: wall, credentials: gate.credentials)
        takeovers = Takeovers(wall: wall, store: store, log: log)
        displays = Displays(wall: wall, store: store, credentials: gate.credentials, takeovers: takeovers)
        tabListViewers = Audience(of: wall.tabLists) { $0.show($1) }
        takeoverViewers = Audience(of: takeovers.isActive) { viewer, isActive in
            if isActive { viewer.showTakeoverBanner() }
        }
    }

    /// Starts a new session, for whoever made the request.
    package func start(_ session: Session, at route: Route, for request: Request) {
        let visit = Visit(request, tree: session.tree, gate: gate, prefersDisplay: route.path == ["kiosk"])
        session.start(AppCoordinator(app: self, visit: visit), at: route, owner: visit)
    }
}
