import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// The root of every session. It runs the flow that the visitor's rights allow for the route, as either changes.
final class AppCoordinator: Coordinator<Never> {
    private let app: App
    private let visit: Visit
    private var running: (flow: Flow, coordinator: Coordinator<Never>)?

    init(app: App, visit: Visit) {
        self.app = app
        self.visit = visit
    }

    deinit { visit.rightsDidChange = nil }

    override func start() -> Observable<Never> {
        visit.rightsDidChange = { [unowned self] in reconsider() }
        return .never()
    }

    override func navigate(to asked: Route) -> Bool {
        let (route, destination) = resolve(asked)
        // A kiosk opens links inside itself. Whoever may see it may see them.
        if let kiosk = running?.coordinator as? KioskCoordinator, destination.isPlayable {
            return kiosk.navigate(to: route)
        }
        let flow = flow(for: destination, at: route)
        if flow != running?.flow { run(flow) }
        if case .embed(let embed, _) = flow { (running?.coordinator as? EmbedCoordinator)?.show(embed) }
        guard case .tabs = flow else { return true }
        if case .unknown(_, below: nil) = destination, app.ownTab(at: route) == nil { return false }
        guard app.allows(destination, to: visit.rights) else { return false }
        return running?.coordinator.navigate(to: route) == true
    }

    private func reconsider() {
        guard let shown = navigator.route else { return }
        let (route, destination) = resolve(shown)
        guard case let flow = flow(for: destination, at: route), flow != running?.flow else { return }
        run(flow)
        navigator.follow(shown)
    }

    private func flow(for destination: Destination, at route: Route) -> Flow {
        Flow(destination, at: route, visit.rights, app)
    }

    /// A link's key stays out of the session's route, and someone who is signed in passes through the login page.
    private func resolve(_ asked: Route) -> (Route, Destination) {
        var route = asked
        route.query["key"] = nil
        let destination = Destination(route)
        guard case .user = visit.rights.holder, case .login(let next) = destination else { return (route, destination) }
        return resolve(next ?? Destination.home.route)
    }

    private func kiosk(_ role: KioskCoordinator.Role, _ clearance: Clearance) -> KioskCoordinator {
        let scenes = app.scenes(for: clearance)
        let kiosk = KioskCoordinator(
            role, wall: scenes.value.wall, tabLists: scenes.value.tabLists, displays: app.displays,
            takeovers: scenes.value.takeovers, admin: app.alertAdmin(for: visit))
        Disposables.create { withExtendedLifetime(scenes) {} }.disposed(by: kiosk.disposeBag)
        return kiosk
    }

    private func run(_ flow: Flow) {
        if let running { dismiss(running.coordinator) }
        let coordinator: Coordinator<Never> =
            switch flow {
            case .login(let route): LoginCoordinator(at: route, visit: visit, passwords: app.passwords)
            case .tabs(_, let clearance): TabsCoordinator(app: app, scenes: app.scenes(for: clearance), visit: visit)
            case .embed(let embed, let clearance): EmbedCoordinator(embed, wall: VisibleWall(app.wall, to: clearance))
            case .missing(let route): NotFoundCoordinator(route)
            case .pairing:
                PairingCoordinator(
                    pairingCodes: app.displays.pairingCodes, publicURL: app.gate.server.publicURL, visit: visit)
            case .display(let id, let clearance): kiosk(.display(id: id), clearance)
            case .playlist(let name, let choice, _, let clearance): kiosk(.playlist(name, choice), clearance)
            }
        adopt(coordinator)
        running = (flow, coordinator)
    }
}
