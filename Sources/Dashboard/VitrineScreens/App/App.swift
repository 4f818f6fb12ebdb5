import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineClient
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

    let passwords: PasswordCheck
    package let shares: Shares
    package let displays: Displays
    package let alerting: Alerting
    package var takeovers: Takeovers { alerting.takeovers }
    /// The `account` slot of everyone who is not signed in.
    let signInOffer = Scene(kind: "account", id: "account")

    /// What is wrong with the file, while the last good configuration runs in its place.
    package let configurationErrors = BehaviorRelay<[String]>(value: [])

    let ownTabs: [DashboardTab]
    let client: any HTTPClient

    private let gitHub: GitHub
    private let scenes = Leases<Clearance, SharedScenes>()

    package init(
        wall: Wall, alerting: Alerting, gate: Gate, store: any Store, peers: any Peers, gitHub: GitHub,
        ownTabs: [DashboardTab], client: any HTTPClient, clock: Clock, workers: any Offloading, log: Log
    ) {
        self.wall = wall
        self.gate = gate
        passwords = PasswordCheck(gate: gate, workers: workers, log: log)
        shares = Shares(wall: wall, credentials: gate.credentials, clock: clock)
        self.alerting = alerting
        self.gitHub = gitHub
        (self.ownTabs, self.client) = (ownTabs, client)
        displays = Displays(
            wall: wall, store: store, gate: gate, takeovers: alerting.takeovers, peers: peers,
            clock: clock)
    }

    func scenes(for clearance: Clearance) -> Lease<SharedScenes> {
        scenes.lease(clearance) {
            SharedScenes(wall: VisibleWall(wall, to: clearance), alerting: alerting, gitHub: gitHub)
        }
    }

    /// The one that this route is in.
    func ownTab(at route: Route) -> DashboardTab? { ownTabs.first { $0.id == route.path.first } }

    /// Whether someone with those rights may open a destination.
    func allows(_ destination: Destination, to rights: Rights) -> Bool {
        if case .unknown(let route, below: nil) = destination, let tab = ownTab(at: route) { return tab.admits(rights) }
        return destination.permission.map(rights.allow) ?? true
    }

    /// Nil unless the visitor is an admin.
    func alertAdmin(for visit: Visit) -> AlertAdmin? {
        visit.rights.isAdmin ? AlertAdmin(visit.author, alerting: alerting) : nil
    }

    /// Starts a new session, for whoever made the request.
    package func start(_ session: Session, at route: Route, for request: Request) {
        let visit = Visit(request, tree: session.tree, gate: gate, prefersDisplay: Destination(route) == .kiosk)
        session.start(AppCoordinator(app: self, visit: visit), at: route, owner: visit)
    }
}
