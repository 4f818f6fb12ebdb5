import Testing
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineLoop
import VitrineRx
import VitrineSupport
import VitrineTesting

/// What every session of a test shares: one scene, and the state behind it.
final class Shared {
    let scene = Scene(kind: "widget", id: "widget")
    let level = BehaviorRelay(value: 0)
    let points = BehaviorRelay(value: [1, 2])
    let toasts = PublishRelay<Int>()

    init() {
        scene.output("level", level.asDriver())
        scene.series("points", points.asDriver())
        scene.effect("toast", toasts.asSignal())
    }
}

/// Shows a counter (`s1`) that holds the shared scene, and pushes a page for `open` and `/page`.
private final class Counter: Coordinator<Void> {
    private unowned let server: Server

    init(_ server: Server) { self.server = server }

    override func start() -> Observable<Void> {
        let scene = server.track(Scene(kind: "counter", route: "/"))
        scene.output(
            "total",
            scene.input("add", as: Int.self).scan(0, accumulator: +).startWith(0).asDriver(onErrorJustReturn: 0))
        scene.input("open").emit(onNext: { self.openPage() }).disposed(by: disposeBag)
        let quit = scene.input("quit").asObservable()
        navigator.root(scene)
        navigator.embed(server.shared.scene, in: "main", of: scene)
        return server.quitsOnAppearing ? scene.appeared.asObservable() : quit
    }

    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        if route == "/page" { openPage() }
        return route == "/page"
    }

    private func openPage() {
        let page = server.track(Scene(kind: "page", route: "/page"))
        navigator.push(page)
        navigator.embed(Scene(kind: "footer"), in: "footer", of: page)
    }
}

/// The routes of a hub, in virtual time.
final class Server {
    let scheduler: TestScheduler
    let shared = Shared()
    var quitsOnAppearing = false
    /// Once set, what is to run at the end of a turn of the loop waits for `turn()`.
    var heldTurns: [() -> Void]?
    private let waitingLimit: Int
    private var made: [() -> AnyObject?] = []

    private(set) lazy var hub = SessionHub(
        clock: Clock(scheduler: scheduler) { [scheduler] in scheduler.clock * 1000 }, build: "b1",
        waitingLimit: waitingLimit, later: { [unowned self] in runLater($0) },
        start: { [unowned self] session, route, _ in track(session.tree).start(track(Counter(self)), at: route) })

    var liveScenes: [String] { made.compactMap { ($0() as? Scene)?.kind } }

    private init(waitingLimit: Int, tick: Double) {
        self.waitingLimit = waitingLimit
        scheduler = TestScheduler(initialClock: 0, resolution: tick, simulateProcessingDelay: false)
    }

    /// Runs a test, ends every session, and checks that nothing of them is alive.
    static func run(
        waitingLimit: Int = 100, tick: Double = 1, sourceLocation: SourceLocation = #_sourceLocation,
        _ test: (Server) throws -> Void
    ) rethrows {
        let server = Server(waitingLimit: waitingLimit, tick: tick)
        try test(server)
        server.hub.endAll()
        #expect(server.hub.sessionCount == 0, sourceLocation: sourceLocation)
        #expect(server.hub.census.coordinators == 0, sourceLocation: sourceLocation)
        #expect(server.made.count { $0() != nil } == 0, sourceLocation: sourceLocation)
    }

    func track<Object: AnyObject>(_ object: Object) -> Object {
        made.append { [weak object] in object }
        return object
    }

    /// A tick is a second, unless the test chose another length.
    func wait(_ ticks: Int) { scheduler.advanceTo(scheduler.clock + ticks) }

    func turn() {
        let due = heldTurns ?? []
        heldTurns = []
        for action in due { action() }
    }

    func turnUntilIdle() {
        while heldTurns?.isEmpty == false { turn() }
    }

    private func runLater(_ action: @escaping () -> Void) {
        if heldTurns == nil { _ = scheduler.schedule(after: .zero, action) } else { heldTurns?.append(action) }
    }

    func open(_ query: String = "route=/", resuming eventID: String? = nil) throws -> Reader {
        var request = try Request(target: "/live?\(query)")
        request.headers["Last-Event-ID"] = eventID
        let response = try hub.open(request)
        let reader = Reader(server: self)
        if let open = response.openStream { open(reader.stream) } else { reader.stream.write(response.body) }
        return reader
    }

    /// Opens a session and reads past its snapshot.
    func join() throws -> Reader {
        let reader = try open()
        reader.take()
        return reader
    }

    func post(_ body: [UInt8], to session: String) -> Response {
        do {
            return try hub.post(Request(method: "POST", target: "/live/\(session)", body: body), to: session)
        } catch let error as HTTPError {
            return .error(error.status, error.message)
        } catch {
            return .error(500, "\(error)")
        }
    }
}

/// The client's end of one stream.
final class Reader {
    private(set) var session = ""
    private(set) var lastEventID: String?
    private(set) lazy var stream = MemoryStream { [weak self] event in
        guard let self else { return }
        unread.append(event)
        session = event.data["session"]?.string ?? session
        lastEventID = event.id ?? lastEventID
    }
    private var unread: [MemoryStream.Event] = []
    private let server: Server

    init(server: Server) { self.server = server }

    /// The events since the last call.
    @discardableResult
    func take() -> [MemoryStream.Event] {
        server.wait(0)
        defer { unread = [] }
        return unread
    }

    /// The same in short, such as `output total 3`.
    func read() -> [String] {
        take().map { event in
            let details = ["route", "name", "value", "seq"].compactMap { event.data[$0] }.map { $0.string ?? $0.text }
            return ([event.name ?? ""] + details).joined(separator: " ")
        }
    }

    @discardableResult
    func post(_ body: JSON) -> Response { server.post(body.bytes, to: session) }

    func resume() throws -> Reader { try server.open(resuming: lastEventID) }
}

func add(_ value: JSON, seq: Int? = nil) -> JSON {
    ["scene": "s1", "name": "add", "value": value, "seq": seq.map(JSON.integer) ?? nil]
}

extension Response {
    var json: JSON { (try? JSON(parsing: body)) ?? nil }
}
