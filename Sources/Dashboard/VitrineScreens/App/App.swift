import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineHTTP
import VitrineLive
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineStore
import VitrineSupport

/// What every session shares.
package final class App {
    package let wall: Wall
    package let gate: Gate
    package let clock: Clock
    let tabLists: Observable<TabList>
    let passwords: PasswordCheck
    package let shares: Shares
    package let displays: Displays
    package let alerting: Alerting
    package var takeovers: Takeovers { alerting.takeovers }
    let takeoverScenes: TakeoverScenes
    /// The scene of the Alerts tab.
    private(set) lazy var alertList = Scene.alertList(of: alerting, on: wall)
    /// The `account` slot of everyone who is not signed in.
    let signInOffer = Scene(kind: "account", id: "account")
    let tabListViewers: WeakObservers<TabsCoordinator, TabList>
    let takeoverViewers: WeakObservers<TabsCoordinator, Bool>

    package init(
        wall: Wall, alerting: Alerting, gate: Gate, store: any Store, peers: any Peers, gitHub: GitHub, clock: Clock,
        workers: any Offloading, log: Log
    ) {
        self.clock = clock
        self.wall = wall
        self.gate = gate
        passwords = PasswordCheck(gate: gate, workers: workers, log: log)
        shares = Shares(wall: wall, credentials: gate.credentials, clock: clock)
        self.alerting = alerting
        takeoverScenes = TakeoverScenes(alerting)
        displays = Displays(
            wall: wall, store: store, credentials: gate.credentials, takeovers: alerting.takeovers, peers: peers,
            clock: clock)
        tabLists = wall.tabLists(gitHub: gitHub, alerting: alerting)
        tabListViewers = WeakObservers(of: tabLists) { $0.show($1) }
        takeoverViewers = WeakObservers(of: takeoverScenes.banner.isActive) { viewer, isActive in
            if isActive { viewer.showTakeoverBanner() }
        }
    }

    /// Starts a new session, for whoever made the request.
    package func start(_ session: Session, at route: Route, for request: Request) {
        let visit = Visit(request, tree: session.tree, gate: gate, prefersDisplay: Destination(route) == .kiosk)
        session.start(AppCoordinator(app: self, visit: visit), at: route, owner: visit)
    }
}
