import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineRx

/// Sends one session's navigation and Outputs to a second reader. It has no session id, event ids, effects or acks,
/// so its reader can neither act in that session nor take it over.
package final class Mirror {
    private let hub: SessionHub
    private var stream: (any EventStream)?
    private var session: Session?
    private var reader = TreeReader()
    private var following: (any Disposable)?

    /// Follows whichever tree `trees` gave last, and shows nothing while that is nil, until it completes. For a poll,
    /// the reply ends after the first snapshot.
    package static func response(to request: Request, of trees: Observable<SceneTree?>, in hub: SessionHub) -> Response
    {
        .eventStream { stream in
            let mirror = Mirror(of: trees, in: hub, on: stream)
            if request.query["poll"] == "1" { mirror.end() }
        }
    }

    /// Its subscriptions keep it alive.
    private init(of trees: Observable<SceneTree?>, in hub: SessionHub, on stream: any EventStream) {
        self.hub = hub
        self.stream = stream
        stream.delegate = self
        stream.write(Frames.hello(session: nil, build: hub.build, time: hub.clock.now(), eventID: nil))
        let pings = Observable<Int>.interval(
            .milliseconds(SessionHub.pingInterval.milliseconds), scheduler: hub.clock.scheduler
        )
        .subscribe(onNext: { _ in if stream.isWritable { stream.write(Frames.ping(time: hub.clock.now())) } })
        let changes = trees.distinctUntilChanged(===).subscribe(onNext: follow, onDisposed: end)
        following = Disposables.create(pings, changes)
        if self.stream == nil { end() }
    }

    /// Called by its session, once that has settled.
    func flush() {
        guard let stream, stream.isWritable, let session else { return }
        var bytes: [UInt8] = []
        reader.read(session.tree, into: &bytes, for: hub)
        if !bytes.isEmpty { stream.write(bytes) }
    }

    private func follow(_ tree: SceneTree?) {
        let isReplacing = session != nil
        session?.mirrors.removeAll { $0 === self }
        session = tree?.delegate as? Session
        session?.mirrors.append(self)
        reader = TreeReader()
        // Scene ids repeat from one session to the next, so the old tree has to go first.
        if isReplacing || session == nil { stream?.write(Frames.navigation(.empty, animated: false)) }
        // A change of tree can come while the new one is still settling, and then its own flush will follow.
        if following == nil { session?.flush() } else { session?.treeNeedsFlush() }
    }

    private func end() {
        session?.mirrors.removeAll { $0 === self }
        stream?.close()
        (session, stream, reader) = (nil, nil, TreeReader())
        following?.dispose()
        following = nil
    }
}

extension Mirror: EventStreamDelegate {
    package func streamBecameWritable() { session?.treeNeedsFlush() }
    package func streamClosed() { end() }
}
