import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx

/// Joins one coordinator tree to whichever stream its client has open, and to the Inputs that it posts.
package final class Session {
    /// How long after a poll its client still counts as looking.
    static let pollPatience = Duration.seconds(15)
    private static let usualSnapshotSize = 8 << 10

    package let id: String
    package let tree: SceneTree
    private(set) var owner: (any SessionOwner)?

    var mirrors: [Mirror] = []

    private let secret: String
    private let hub: SessionHub
    private var stream: (any EventStream)?
    private var reader = TreeReader()
    /// Nil unless it is waiting to be flushed.
    private var priority: FlushQueue.Priority?
    private var inbox = Inbox()
    private var effects = EffectLog()
    private var pollTimeout: DisposeBag?

    init(hub: SessionHub) {
        self.hub = hub
        // One draw for both, since each is a system call.
        let digits = randomToken(bytes: 32).utf8
        id = hub.idPrefix + String(decoding: digits.prefix(32), as: UTF8.self)
        secret = String(decoding: digits.dropFirst(32), as: UTF8.self)
        tree = SceneTree(census: hub.census)
        tree.delegate = self
    }

    package func start<Result>(_ root: Coordinator<Result>, at route: Route, owner: (any SessionOwner)? = nil) {
        self.owner = owner
        // Its client is waiting, and so the tree need settle only once.
        tree.isWatched = true
        tree.start(root, at: route)
    }

    func isResumed(by eventID: EventID) -> Bool { constantTimeEquals(eventID.secret, secret) }

    // MARK: Attaching

    func attach(_ new: any EventStream, afterEffect number: Int, isCompact: Bool) {
        let batch = snapshot(afterEffect: number, isCompact: isCompact)
        stream = new
        new.delegate = self
        new.write(batch)
        // Being looked at may have ended the root coordinator.
        if tree.hasEnded { closeStream() }
    }

    /// One short attach, for a client that cannot keep a stream open.
    func poll(afterEffect number: Int, isCompact: Bool) -> [UInt8] {
        let bytes = snapshot(afterEffect: number, isCompact: isCompact).joined
        hub.awaitClient(of: self)
        pollTimeout = DisposeBag(
            disposing: hub.clock.scheduler.schedule(after: Self.pollPatience) { [tree] in tree.isWatched = false })
        return bytes
    }

    private func snapshot(afterEffect number: Int, isCompact: Bool) -> FrameBatch {
        closeStream()
        hub.stopAwaitingClient(of: self)
        effects.rewind(to: number)
        inbox.repeatLastAck()
        tree.isWatched = true
        tree.settle()
        reader = TreeReader(isCompact: isCompact)
        var batch = FrameBatch()
        batch.add(
            Frames.hello(
                session: id, build: hub.build, look: hub.look, time: hub.clock.now(),
                eventID: eventID(effects.delivered)))
        batch.reserveCapacity(Self.usualSnapshotSize)
        addNews(to: &batch)
        return batch
    }

    /// The old stream is disowned first, so that its late close cannot end its replacement.
    private func closeStream() {
        pollTimeout = nil
        stream?.delegate = nil
        stream?.close()
        stream = nil
    }

    // MARK: Inputs

    func receive(_ body: JSON) -> Response {
        var failures: [(index: Int, error: HTTPError)] = []
        for (index, item) in (body.array ?? [body]).enumerated() where failures.last?.error.status != 429 {
            do {
                let input = try inbox.admit(item, now: hub.clock.scheduler.now)
                try input?.apply(to: tree)
            } catch {
                failures.append((index, error))
            }
        }
        if inbox.hasAcks { treeNeedsFlush() }
        return .inputReply(failures: failures, isBatch: body.array != nil)
    }

    // MARK: Outputs

    func flush() {
        if let news = takeNews() { news.stream.write(news.batch) }
    }

    /// What has to be written to bring its reader up to date.
    func takeNews() -> (stream: any EventStream, batch: FrameBatch)? {
        tree.settle()
        priority = nil
        for mirror in mirrors { mirror.flush() }
        guard let stream, stream.isWritable else { return nil }
        var batch = FrameBatch()
        addNews(to: &batch)
        return batch.isEmpty ? nil : (stream, batch)
    }

    func send(ping: [UInt8]) {
        if stream?.isWritable == true { stream?.write(ping) }
    }

    private func addNews(to batch: inout FrameBatch) {
        reader.read(tree, into: &batch, for: hub)
        if effects.hasUndelivered {
            for (number, effect) in effects.takeUndelivered() {
                batch.add(Frames.effect(effect, eventID: eventID(number)))
            }
        }
        if inbox.hasAcks {
            for sequence in inbox.takeAcks() { batch.add(Frames.ack(sequence)) }
        }
    }

    private func eventID(_ effects: Int) -> String {
        EventID(session: id, secret: secret, effects: effects).text
    }
}

extension Session: SceneTreeDelegate {
    package func treeNeedsFlush() {
        let needed: FlushQueue.Priority = inbox.isInUse(at: hub.clock.scheduler.now) ? .urgent : .ordinary
        guard priority.map({ needed > $0 }) ?? true else { return }
        priority = needed
        hub.flushQueue.add(self, as: needed)
    }

    package var visitorSource: (any VisitorSource)? { owner }

    package func treeDidEmit(_ effect: Effect) {
        effects.append(effect)
        treeNeedsFlush()
    }

    package func treeDidEnd() {
        closeStream()
        reader = TreeReader()
        hub.forget(self)
    }
}

extension Session: EventStreamDelegate {
    package func streamBecameWritable() { treeNeedsFlush() }

    package func streamClosed() {
        stream = nil
        reader = TreeReader()
        tree.isWatched = false
        hub.awaitClient(of: self)
    }
}
