/// How long `share` remembers elements and endings.
public enum SubjectLifetimeScope: Sendable {
    /// Until the source ends or the last observer leaves. The next observer starts afresh.
    case whileConnected
    /// For good: later observers get the replay, and the ending if there was one.
    case forever
}

extension ObservableType {
    /// Lets all observers share one subscription, made for the first and disposed after the last.
    /// Each new observer first gets up to `replay` of the latest elements.
    public func share(replay: Int = 0, scope: SubjectLifetimeScope = .whileConnected) -> Observable<Element> {
        switch scope {
        case .whileConnected: SharedWhileConnected(asObservable(), replay: replay)
        case .forever: multicast(ReplaySubject(bufferSize: replay, owner: .sharedForever)).refCount()
        }
    }
}

private final class SharedWhileConnected<Element>: Observable<Element> {
    private let source: Observable<Element>
    private let replay: Int
    private var connection: Multicast<Element>?

    init(_ source: Observable<Element>, replay: Int) {
        self.source = source
        self.replay = replay
        super.init(.overridden)
    }

    override func attach(_ receiver: Receiver<Element>, _ trampoline: Trampoline?) {
        if let connection, !connection.hasEnded && !connection.isDisposed { return connection.join(receiver) }
        let fresh = Multicast<Element>.replaying(replay, for: .sharedWhileConnected)
        connection = fresh
        fresh.join(receiver)
        source.attach(fresh, trampoline)
    }
}
