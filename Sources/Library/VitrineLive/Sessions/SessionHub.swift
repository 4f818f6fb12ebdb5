import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Every session of one server, and the two routes that reach them.
package final class SessionHub {
    /// Starts the root coordinator of a new session.
    package typealias Start = (Session, Route, Request) -> Void

    static let pingInterval = Duration.seconds(10)

    /// How many sessions are being looked at.
    package var viewers: Int { sessions.values.count(where: \.tree.isWatched) }
    package var sessionCount: Int { sessions.count }
    package let census = SceneTree.Census()
    package let traffic = Traffic()
    /// Stands for how the page is dressed, if it is. Open pages hear of each change, and others as they connect.
    package var look: String? {
        didSet {
            guard look != oldValue else { return }
            for session in sessions.values { session.tree.emit(Effect(scene: nil, name: "look", value: JSON(look))) }
        }
    }

    let clock: Clock
    let build: String
    /// Starts every session's id, and so tells which of several servers has it.
    let idPrefix: String
    let flushQueue: FlushQueue
    let recentFrames = RecentFrames()

    private let start: Start
    private let waitingRoom: WaitingRoom
    private var sessions: [String: Session] = [:]
    private var trimmer: MemoryTrimmer
    private var pingTimer: (any Disposable)?

    /// `later` runs its argument once the current callbacks have returned; `build` changes when the page's code does.
    package init(
        clock: Clock, build: String, idPrefix: String = "", waitingLimit: Int = 20_000,
        later: @escaping (@escaping () -> Void) -> Void,
        start: @escaping Start
    ) {
        self.clock = clock
        self.build = build
        self.idPrefix = idPrefix
        self.start = start
        flushQueue = FlushQueue(scheduler: clock.scheduler, later: later)
        waitingRoom = WaitingRoom(scheduler: clock.scheduler, capacity: waitingLimit)
        trimmer = MemoryTrimmer(scheduler: clock.scheduler)
    }

    package func addRoutes(to router: Router) {
        router.get("/live") { try self.open($0) }
        router.post("/live/:session") { try self.post($0, to: $0.parameters["session"] ?? "") }
    }

    /// Writes what is pending now rather than at the end of this turn of the loop.
    package func flush() { flushQueue.flush() }

    package func endSession(_ id: String) {
        sessions[id]?.tree.end()
        flush()
    }

    package func endAll() {
        for session in sessions.values { session.tree.end() }
        flush()
    }

    package func open(_ request: Request) throws -> Response {
        let route = try PostedInput.route(request.query["route"] ?? "/")
        let isCompact = request.query["compact"] == "1"
        guard request.query["poll"] != "1" || request.method == "HEAD" else {
            let (session, effects) = session(for: request, at: route)
            var response = Response(status: 200, body: session?.poll(afterEffect: effects, isCompact: isCompact) ?? [])
            response.headers["Content-Type"] = "text/event-stream"
            response.headers["Cache-Control"] = "no-store"
            return response
        }
        return .eventStream { stream in
            let (session, effects) = self.session(for: request, at: route)
            if let session {
                session.attach(stream, afterEffect: effects, isCompact: isCompact)
            } else {
                stream.close()
            }
        }
    }

    package func post(_ request: Request, to id: String) throws -> Response {
        guard let session = sessions[id] else {
            throw HTTPError(404, "There is no such session; open GET /live and use the one in its hello event.")
        }
        try session.owner?.checkIsPosting(request)
        return session.receive(try request.json(expecting: #"{"scene", "name", "value"}, or an array of them"#))
    }

    /// Resumes the session that the request names, or starts one. Nil if the root coordinator ends at once.
    private func session(for request: Request, at route: Route) -> (Session?, effects: Int) {
        if let eventID = request.headers["Last-Event-ID"].flatMap(EventID.init(parsing:)),
            let session = sessions[eventID.session], session.isResumed(by: eventID),
            session.owner?.isResuming(with: request) ?? true
        {
            return (session, eventID.effects)
        }
        let session = Session(hub: self)
        sessions[session.id] = session
        if pingTimer == nil { schedulePing() }
        start(session, route, request)
        return (sessions[session.id], 0)
    }

    private func schedulePing() {
        pingTimer = clock.scheduler.schedule(after: Self.pingInterval) { [weak self] in
            guard let self else { return }
            ping(Array(sessions.keys)[...], atATime: max(8, sessions.count / 512))
        }
    }

    /// Spreads a large audience's pings over a second or so, since writing them all at once would hold up the loop.
    private func ping(_ ids: ArraySlice<String>, atATime count: Int) {
        let frame = Frames.ping(time: clock.now())
        for id in ids.prefix(count) { sessions[id]?.send(ping: frame) }
        guard ids.count > count else { return schedulePing() }
        pingTimer = clock.scheduler.schedule(after: .milliseconds(2)) { [weak self] in
            self?.ping(ids.dropFirst(count), atATime: count)
        }
    }

    func awaitClient(of session: Session) {
        if sessions[session.id] != nil { waitingRoom.admit(session) }
    }

    func stopAwaitingClient(of session: Session) { waitingRoom.release(session) }

    func forget(_ session: Session) {
        sessions[session.id] = nil
        waitingRoom.release(session)
        trimmer.noteDeparture(leaving: sessions.count)
        guard sessions.isEmpty else { return }
        pingTimer?.dispose()
        pingTimer = nil
    }
}
