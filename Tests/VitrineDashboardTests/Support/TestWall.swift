import Glibc
import Testing
import VitrineAccess
import VitrineActions
import VitrineAlerts
import VitrineClient
import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineTesting

@testable import VitrineBoards
@testable import VitrineDashboard
@testable import VitrineScreens
@testable import VitrineStore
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
    /// What a restart reads.
    var yaml = ""
    /// How far the wall clock has been set forward or back.
    let clockJump = BehaviorRelay(value: 0)

    init(
        _ yaml: String, isOffline: Bool = false, replies: [String: JSON] = [:], now: Timestamp = startTime,
        after earlier: TestWall? = nil, prepare: (TestWall) -> Void = { _ in }
    ) throws {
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
        if let earlier { Self.copy(earlier.store, to: store) }
        services.heartbeats = Heartbeats(store: store)
        weak var displays: Displays?
        services.displays = { displays?.attendance(grace: $0) }
        (sources, pushed) = (SourcePool(services: services), PushedValues(store: store))
        github = services.github
        registry = .stock(gitHub: github)
        let actions = Actions(
            context: ActionContext(client: web, loop: services.loop, clock: clock, environment: [:]), store: store,
            peers: NoPeers(), log: Log { _ in })
        wall = Wall(
            registry: registry, sources: sources, pushed: pushed, store: store, peers: NoPeers(),
            services: WidgetServices(
                clock: clock, readings: services.lane, viewers: services.viewerLane,
                history: History(database), outages: Outages(store: store), events: PushedEvents(pushed, store: store),
                actions: actions, disruptions: services.disruptions))
        gate = Gate(adminToken: Self.adminToken, store: store, clock: clock)
        let context = NotifierContext(client: web, mail: web, loop: services.loop, clock: clock, environment: [:])
        let alerting = Alerting(wall: wall, store: store, peers: NoPeers(), context: context, log: Log { _ in })
        app = App(
            wall: wall, alerting: alerting, gate: gate, store: store, peers: NoPeers(), gitHub: services.github,
            ownTabs: [], client: web, clock: clock, workers: InlineWorkers(), log: Log { _ in })
        displays = app.displays
        hub = SessionHub(
            clock: clock, build: "test", later: { [scheduler] in _ = scheduler.schedule(after: .zero, $0) },
            start: app.start)
        prepare(self)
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
        self.yaml = yaml
        gate.apply(configuration.access, server: configuration.server, boards: configuration.wall.audiences)
        wall.apply(configuration.wall, redactor: redactor)
        let origin = configuration.origin(listeningOn: .usual, environment: ["TZ": "UTC"])
        app.alerting.apply(configuration.alerts, from: origin, redactor: redactor)
        wait(.zero)
    }

    /// Another wall, on what this one has stored by now and on its web's replies.
    func restarted(after pause: Duration = .zero, prepare: (TestWall) -> Void = { _ in }) throws -> TestWall {
        try TestWall(yaml, replies: web.replies, now: clock.now() + pause.milliseconds, after: self, prepare: prepare)
    }

    private static func copy(_ old: any Store, to new: any Store) {
        for (collection, records) in (old as? SQLiteStore)?.collections ?? [:] {
            for (key, record) in records { _ = new.setRecord(record, for: key, in: collection).subscribe() }
        }
        for id in old.pushed.ids {
            guard let stored = old.pushed[id], let patch = stored.value.object else { continue }
            _ = new.apply(.merge(id: id, patch: patch, time: stored.time)).subscribe()
        }
    }

    var guarded: GuardedWall { GuardedWall(wall, gate: gate) }

    func caller(with token: String = adminToken) throws -> Caller {
        gate.caller(of: try Request(target: "/", headers: ["Authorization": "Bearer \(token)"]), to: .view)
    }

    func open(_ route: Route = "/", headers: Headers = [:]) -> HeadlessClient {
        let client = HeadlessClient(route: route, hub: hub, headers: headers)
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
final class ScriptedWeb: HTTPClient, MailClient {
    private(set) var mails: [Mail] = []
    var replies: [String: JSON]
    /// Replies that are sent as they are written.
    var texts: [String: String] = [:]
    /// Answers whatever those two do not.
    var respond: (ClientRequest) -> JSON? = { _ in .none }
    /// Comes before all of those.
    var intercept: (ClientRequest) -> ClientResponse? = { _ in nil }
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
                if let response = intercept(request) { return observer(.success(response)) }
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

    func send(_ mail: Mail, through _: MailServer, timeout _: Duration) -> Single<Void> {
        .deferred { .just(self.mails.append(mail)) }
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
