import VitrineFlow
import VitrineHTTP
import VitrineRx

/// Sends one session's navigation and Outputs to a second reader. It has no session id, event ids, effects or acks,
/// so its reader can neither act in that session nor take it over.
package final class Mirror {
    /// What is being mirrored.
    package enum Original {
        /// A session of this server, or nothing.
        case tree(SceneTree?)
        /// What another server's ``feed(_:from:in:)`` writes, from a snapshot on. The mirror ends when that does.
        case feed(Observable<[UInt8]>)
    }

    private let hub: SessionHub
    private let isPoll: Bool
    private var stream: (any EventStream)?
    private var session: Session?
    private var reader = TreeReader()
    private var following: (any Disposable)?
    private var feed: Observable<[UInt8]>?
    /// Nil while the reader is too slow for the feed, which then starts over.
    private var feeding: (any Disposable)?

    /// Follows whatever `originals` gave last, until it completes. For a poll, the reply ends after the first snapshot.
    package static func response(to request: Request, of originals: Observable<Original>, in hub: SessionHub)
        -> Response
    {
        .eventStream { stream in
            stream.write(Frames.hello(session: nil, build: hub.build, time: hub.clock.now(), eventID: nil))
            _ = Mirror(of: originals, in: hub, on: stream, isPoll: request.query["poll"] == "1")
        }
    }

    /// Writes the same without its `hello`, for a mirror on another server.
    package static func feed(_ stream: any EventStream, from trees: Observable<SceneTree?>, in hub: SessionHub) {
        _ = Mirror(of: trees.map(Original.tree), in: hub, on: stream, isPoll: false)
    }

    /// Its subscriptions keep it alive.
    private init(of originals: Observable<Original>, in hub: SessionHub, on stream: any EventStream, isPoll: Bool) {
        self.hub = hub
        self.stream = stream
        self.isPoll = isPoll
        stream.delegate = self
        let pings = Observable<Int>.interval(
            .init(SessionHub.pingInterval), scheduler: hub.clock.scheduler
        )
        .subscribe(onNext: { _ in if stream.isWritable { stream.write(Frames.ping(time: hub.clock.now())) } })
        let changes = originals.distinctUntilChanged(Self.areSameTree).subscribe(onNext: follow, onDisposed: end)
        following = Disposables.create(pings, changes)
        if self.stream == nil || (isPoll && feed == nil) { end() }
    }

    /// Called by its session, once that has settled.
    func flush() {
        guard let stream, stream.isWritable, let session else { return }
        var batch = FrameBatch()
        reader.read(session.tree, into: &batch, for: hub)
        if !batch.isEmpty { stream.write(batch) }
    }

    private static func areSameTree(_ one: Original, _ other: Original) -> Bool {
        if case (.tree(let one), .tree(let other)) = (one, other) { one === other } else { false }
    }

    private func follow(_ original: Original) {
        let isReplacing = session != nil || feed != nil
        letGo()
        switch original {
        case .tree(let tree): session = tree?.delegate as? Session
        case .feed(let frames): feed = frames
        }
        session?.mirrors.append(self)
        // Scene ids repeat from one session to the next, so the old tree has to go first.
        if isReplacing || (session == nil && feed == nil) { stream?.write(Frames.navigation(.empty, animated: false)) }
        // A change of tree can come while the new one is still settling, and then its own flush will follow.
        if following == nil { session?.flush() } else { session?.treeNeedsFlush() }
        feeding = feed?.subscribe(onNext: pass, onError: { _ in self.end() }, onCompleted: end)
    }

    private func pass(on frames: [UInt8]) {
        guard let stream, stream.isWritable || isPoll else { return stopFeeding() }
        stream.write(frames)
        if isPoll { end() }
    }

    private func stopFeeding() {
        feeding?.dispose()
        feeding = nil
    }

    private func letGo() {
        session?.mirrors.removeAll { $0 === self }
        stopFeeding()
        (session, feed, reader) = (nil, nil, TreeReader())
    }

    private func end() {
        letGo()
        stream?.close()
        stream = nil
        following?.dispose()
        following = nil
    }
}

extension Mirror: EventStreamDelegate {
    package func streamBecameWritable() {
        if let feed, feeding == nil { follow(.feed(feed)) } else { session?.treeNeedsFlush() }
    }

    package func streamClosed() { end() }
}
