import Glibc
import Testing
import VitrineAccess
import VitrineClient
import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineLive
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineStore
import VitrineSupport
import VitrineTesting

@testable import VitrineBoards
@testable import VitrineDashboard
@testable import VitrineScreens
@testable import VitrineWidgets

/// A whole dashboard in virtual time, with a scripted web and storage in memory. Releasing it checks that its viewers
/// leave nothing alive.
final class TestWall {
    static let adminToken = "the-admin-token"
    static let startTime: Timestamp = 1_750_000_000_000

    let scheduler = TestScheduler(initialClock: 0, resolution: 0.001, simulateProcessingDelay: false)
    let web: ScriptedWeb
    let readingWorkers = InlineWorkers()
    let viewerWorkers = InlineWorkers()
    let wall: Wall
    let gate: Gate
    let hub: SessionHub
    let clock: Clock
    let app: App
    let database: Database
    let store: any Store
    let sources: SourcePool
    let pushed: PushedValues
    let github: GitHub
    private let registry: Registry
    /// How far the wall clock has been set forward or back.
    let clockJump = BehaviorRelay(value: 0)

    init(_ yaml: String, isOffline: Bool = false, replies: [String: JSON] = [:], now: Timestamp = startTime) throws {
        clockJump.accept(now - Self.startTime)
        web = ScriptedWeb(scheduler: scheduler, isOffline: isOffline, replies: replies)
        clock = Clock(scheduler: scheduler) { [scheduler, clockJump] in
            Self.startTime + scheduler.clock + clockJump.value
        }
        var services = SourceServices(loop: EventLoop(), client: web, log: Log { _ in }, environment: [:], clock: clock)
        (services.lane, services.jitter) = (WorkLane(small: readingWorkers, large: readingWorkers), { 1 })
        services.viewerLane = WorkLane(small: viewerWorkers, large: viewerWorkers)
        services.github = GitHub(environment: [:], client: web, clock: clock, workers: InlineWorkers())
        database = try Database.inMemory(clock: clock)
        store = try SQLiteStore(database)
        (sources, pushed) = (SourcePool(services: services), PushedValues(store: store))
        github = services.github
        registry = .stock(gitHub: github)
        wall = Wall(
            registry: registry, sources: sources, pushed: pushed, store: store, peers: NoPeers(),
            services: WidgetServices(
                clock: clock, readings: services.lane, viewers: services.viewerLane,
                history: History(database), events: PushedEvents(pushed, store: store),
                disruptions: services.disruptions))
        gate = Gate(adminToken: Self.adminToken, credentials: Credentials(store: store, clock: clock), clock: clock)
        app = App(
            wall: wall, gate: gate, store: store, peers: NoPeers(), gitHub: services.github, clock: clock,
            workers: InlineWorkers(), log: Log { _ in })
        hub = SessionHub(
            clock: clock, build: "test", later: { [scheduler] in _ = scheduler.schedule(after: .zero, $0) },
            start: app.start)
        try configure(yaml)
    }

    /// One board, `main`, with these widgets.
    convenience init(widgets: String..., replies: [String: JSON] = [:]) throws {
        try self.init("boards: [{id: main, widgets: [\(widgets.joined(separator: ", "))]}]", replies: replies)
    }

    deinit {
        hub.endAll()
        #expect(hub.census.coordinators == 0)
        #expect(wall.copyCount == 0)
        for widget in wall.widgets { widget.scene.isVisible.drive(onNext: { #expect(!$0) }).dispose() }
    }

    func configure(_ yaml: String) throws {
        let file = ConfigFile(name: "test.yaml", directory: "/", text: yaml)
        let (configuration, redactor) = try file.decode(environment: [:]) { Configuration($0, registry: registry) }
        gate.apply(configuration.access, server: configuration.server)
        wall.apply(configuration.wall, redactor: redactor)
        wait(.zero)
    }

    func open(_ route: Route = "/") -> HeadlessClient {
        let client = HeadlessClient(route: route, hub: hub)
        wait(.zero)
        return client
    }

    func push(_ values: JSONObject, to id: String) {
        _ = pushed.push(values, to: id, at: clock.now()).subscribe(onFailure: { Issue.record($0) })
        wait(.zero)
    }

    /// Lets time pass with no timer running, as when the process is stopped.
    func pause(for duration: Duration) {
        scheduler.scheduleAt(scheduler.clock) { [scheduler] in
            scheduler.advanceTo(scheduler.clock + duration.milliseconds)
        }
        wait(.zero)
        wait(.zero)
    }

    func wait(_ duration: Duration) { scheduler.advanceTo(scheduler.clock + duration.milliseconds) }
}

/// Answers each URL with its reply, and refuses the connection where it has none.
final class ScriptedWeb: HTTPClient {
    var replies: [String: JSON]
    /// Replies that are sent as they are written.
    var texts: [String: String] = [:]
    /// Answers whatever those two do not.
    var respond: (ClientRequest) -> JSON? = { _ in .none }
    var delay = Duration.zero
    /// What every request fails with, if anything.
    var failure: (any Error)?
    /// The URLs for which there is no descriptor.
    var hindered: Set<String> = []
    private(set) var sent: [ClientRequest] = []
    /// Those that have been neither answered nor cancelled.
    private(set) var openCount = 0
    var requests: [String] { sent.map(\.url) }
    private let scheduler: TestScheduler
    private let isOffline: Bool

    init(scheduler: TestScheduler, isOffline: Bool, replies: [String: JSON]) {
        self.scheduler = scheduler
        self.isOffline = isOffline
        self.replies = replies
    }

    func send(_ request: ClientRequest) -> Single<ClientResponse> {
        guard !isOffline else { return .error(ClientError.offline(host: "test")) }
        return .create { [self] observer in
            sent.append(request)
            openCount += 1
            let reply = scheduler.schedule(after: delay) { [self] in
                if let failure = hindered.contains(request.url) ? SystemError(code: EMFILE) : failure {
                    return observer(.failure(failure))
                }
                let json = replies[request.url] ?? respond(request)
                guard let body = texts[request.url].map({ Array($0.utf8) }) ?? json?.bytes else {
                    return observer(.failure(ClientError.unreachable(host: "test", reason: "connection refused")))
                }
                observer(.success(ClientResponse(status: 200, body: body, url: request.url)))
            }
            return Disposables.create(reply, Disposables.create { self.openCount -= 1 })
        }
    }

    func stream(_ request: ClientRequest) -> Observable<ClientEvent> {
        send(request).asObservable().flatMap { Observable<ClientEvent>.of(.head($0), .chunk($0.body)) }
    }

    func refuses(_ url: String) -> Bool { isOffline }
}

/// Does each job on the spot, unless it is held.
final class InlineWorkers: Offloading {
    private(set) var jobCount = 0
    private var waiting: [() -> Void] = []

    var isHeld = false {
        didSet { while !isHeld, !waiting.isEmpty { waiting.removeFirst()() } }
    }

    func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) {
        jobCount += 1
        isHeld ? waiting.append { then(work()) } : then(work())
    }
}

extension HeadlessClient {
    /// Without the account control, which every tab bar has.
    var kinds: [String] { scenes.map(\.kind).filter { $0 != "account" } }

    /// The part of a widget's `state` at a dotted path.
    func state(_ id: String, _ path: FieldPath) throws -> JSON {
        try path.value(in: try output("state", of: "widget:\(id)"))
    }

    /// The values of a widget's points, without their times.
    func pointValues(_ id: String) throws -> [JSON] {
        try (output("points", of: "widget:\(id)").array ?? []).map { $0[1] ?? .null }
    }
}

extension JSON {
    /// That key of each element.
    func each(_ key: String) -> [JSON] { (array ?? []).map { $0[key] ?? .null } }
}
