import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineRx
import VitrineSupport

/// Stands in for a browser: it drives a whole coordinator tree through the real protocol, without sockets.
///
/// It sees only what is sent to a page, and can do only what a person could. Anything else throws a ``Refusal``.
///
/// ```swift
/// let client = HeadlessClient(route: "/notes", scheduler: scheduler) { NotesCoordinator() }
/// try client.send("add", "Milk", to: "notes")
/// #expect(try client.output("titles", of: "notes") == ["Milk"])
/// client.close()
/// #expect(client.coordinatorCount == 0)
/// ```
public final class HeadlessClient {
    /// Why a person could not have done that.
    public struct Refusal: Error, CustomStringConvertible {
        /// The cause, as a sentence.
        public let description: String
    }

    private let hub: SessionHub
    private var headers: Headers
    /// Nil for a hub that was made elsewhere.
    private let app: (scheduler: TestScheduler, signIns: SignIns)?
    private var page: HeadlessPage
    private var stream: MemoryStream?
    private var sequence = 0

    /// Opens `route`. `root` makes the root coordinator, now and whenever a session has to be rebuilt.
    public convenience init<Result>(
        route: Route = "/", scheduler: TestScheduler, root: @escaping () -> Coordinator<Result>
    ) {
        self.init(route: route, scheduler: scheduler, visitor: Visitor(), root: root)
    }

    /// The same for a particular visitor. One with a `user` has signed in already.
    public convenience init<Result>(
        route: Route = "/", scheduler: TestScheduler, visitor: Visitor, root: @escaping () -> Coordinator<Result>
    ) {
        let clock = Clock(scheduler: scheduler, now: { 0 })
        let signIns = SignIns(app: "headless", clock: Clock(scheduler: scheduler, now: { scheduler.now.milliseconds }))
        let hub = SessionHub(
            clock: clock, build: "headless",
            later: { _ = scheduler.schedule(after: .zero, $0) },
            start: { session, route, request in
                var request = request
                request.peer = visitor.address
                session.start(root(), at: route, owner: AppVisit(request, tree: session.tree, signIns: signIns))
            })
        var headers: Headers = [:]
        for (name, value) in visitor.headers { headers[name] = value }
        if let cookie = visitor.user.flatMap({ signIns.redeem(signIns.begin(for: $0).claim) }) {
            headers.add("Cookie", cookie)
        }
        self.init(route: route, hub: hub, headers: headers, app: (scheduler, signIns))
    }

    package init(route: Route, hub: SessionHub, headers: Headers = [:], app: (TestScheduler, SignIns)? = nil) {
        (self.hub, self.headers, self.app) = (hub, headers, app)
        page = HeadlessPage(route: route)
        reconnect()
    }

    deinit { stream?.drop() }

    // MARK: Looking

    /// What the address bar shows.
    public var route: Route { current.route }

    /// The scenes on the page, parents first, with those that a push or a modal covers.
    public var scenes: [SceneOnPage] { current.scenes }

    /// Every effect so far, oldest first. Toasts have the name `toast`.
    public var effects: [(name: String, value: JSON)] { current.effects }

    /// How many coordinators are running on the server.
    public var coordinatorCount: Int {
        settle()
        return hub.census.coordinators
    }

    /// The scene with that id, or else the topmost of that kind.
    public func scene(_ idOrKind: String) throws -> SceneOnPage {
        guard let scene = scenes.first(where: { $0.id == idOrKind }) ?? scenes.last(where: { $0.kind == idOrKind })
        else { throw Refusal(description: "No \(idOrKind) is on the page, which shows \(scenes.map(\.kind)).") }
        return scene
    }

    /// The value of an Output of the scene with that id or kind, or of a `ScriptView` of that kind.
    public func output(_ name: String, of idOrKind: String) throws -> JSON {
        if let view = scriptView(idOrKind) {
            guard let value = view.values["output." + name]?[0] else {
                throw Refusal(description: "\(idOrKind) has been sent no \(name).")
            }
            return value
        }
        let outputs = try scene(idOrKind).outputs
        guard let value = outputs[name] else {
            throw Refusal(description: "\(idOrKind) has sent no \(name), only \(outputs.keys.sorted()).")
        }
        return value
    }

    private var current: HeadlessPage {
        settle()
        return page
    }

    /// Does `action` as the loop would, and then all that follows from it without time passing.
    private func onLoop<Value>(_ action: () throws -> Value) rethrows -> Value {
        guard let scheduler = app?.scheduler else { return try action() }
        return try MainScheduler.mock(scheduler: scheduler) {
            defer { scheduler.tasks.runReady() }
            return try action()
        }
    }

    private func settle() {
        // What is shown may start a task, and a task may change what is shown.
        repeat { onLoop(hub.flush) } while app?.scheduler.tasks.takeHasRun() == true
        if let cookie = page.claim.take().flatMap({ app?.signIns.redeem($0) }) { headers.add("Cookie", cookie) }
    }

    // MARK: Acting

    /// Sends an Input to the scene with that id or kind, or from a `ScriptView` of that kind.
    public func send(_ name: String, _ value: JSON = nil, to idOrKind: String) throws {
        if let view = scriptView(idOrKind) { return try use(view, name: name, value: value) }
        try post(["scene": .string(try scene(idOrKind).id), "name": .string(name), "value": value])
    }

    /// Follows a link, or goes Back or Forward to `route` in the browser's history.
    public func navigate(to route: Route) throws {
        try post(["name": "navigate", "value": .string(route.description)])
    }

    /// Presses Escape on a modal, or the back control of a pushed scene.
    public func back() throws {
        try post(["name": "back"])
    }

    /// Loses the connection. The session waits 60 seconds of virtual time.
    public func disconnect() {
        settle()
        onLoop { stream?.drop() }
        stream = nil
    }

    /// Resumes the session, or has it rebuilt from the route if it has ended.
    public func reconnect() {
        guard var request = try? Request(target: "/live", headers: headers) else { return }
        request.query["route"] = page.route.description
        request.headers["Last-Event-ID"] = page.lastEventID
        let stream = MemoryStream(receive: page.receive)
        self.stream = stream
        onLoop { try? hub.open(request).openStream?(stream) }
    }

    /// Loads the page afresh at its address. That starts a new session, for the same visitor.
    public func reload() {
        close()
        page = HeadlessPage(route: page.route)
        reconnect()
    }

    /// Leaves, and ends the session at once as its expiry would.
    public func close() {
        disconnect()
        onLoop { hub.endSession(page.session) }
    }

    private func post(_ input: JSONObject) throws {
        guard stream?.isWritable == true else { throw Refusal(description: "The page is offline, and drops clicks.") }
        sequence += 1
        var input = input
        input["seq"] = .integer(sequence)
        let request = try Request(
            method: "POST", target: "/live/\(page.session)", headers: headers, body: JSON.object(input).bytes)
        let response = try onLoop { try hub.post(request, to: page.session) }
        guard response.status != 204 else { return }
        throw Refusal(description: try JSON(parsing: response.body)["error"]?.string ?? "\(response.status)")
    }
}
