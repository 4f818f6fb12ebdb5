/// An observable whose observers share one subscription to its source, which starts only at `connect()`.
public protocol ConnectableObservableType: ObservableType {
    /// Subscribes to the source, unless it is subscribed to already. Disposing the result disconnects.
    func connect() -> Disposable
}

/// What `publish`, `replay` and `multicast` return.
public final class ConnectableObservable<Element>: Observable<Element>, ConnectableObservableType {
    /// A subject's two sides: its elements, and the means to subscribe it to the source.
    private typealias Relay = (
        output: Observable<Element>, feed: (Trampoline?, _ willEnd: @escaping () -> Void) -> Disposable
    )

    private let makeRelay: () -> Relay
    private var relay: Relay?
    private var connection: Disposable?

    fileprivate init<Subject: SubjectType>(
        _ source: Observable<Subject.Observer.Element>, makeSubject: @escaping () -> Subject
    ) where Subject.Element == Element {
        makeRelay = {
            let subject = makeSubject()
            let observer = subject.asObserver()
            let feed = { (trampoline: Trampoline?, willEnd: @escaping () -> Void) -> Disposable in
                let subscriber = EventSubscriber { (event: Event<Subject.Observer.Element>) in
                    if event.isStopEvent { willEnd() }
                    observer.on(event)
                }
                source.attach(subscriber, trampoline)
                return subscriber
            }
            return (subject.asObservable(), feed)
        }
        super.init(.overridden)
    }

    /// Subscribes to the source, unless it is subscribed to already. Disposing the result disconnects.
    public func connect() -> Disposable { connect(nil) }

    /// As part of the subscription that `trampoline` serves, so that a sequence waits until that is whole.
    fileprivate func connect(_ trampoline: Trampoline?) -> Disposable {
        if let connection { return connection }
        let subscription = SingleAssignmentDisposable()
        let opened = Disposables.create { [self] in
            (connection, relay) = (nil, nil)
            subscription.dispose()
        }
        connection = opened
        subscription.setDisposable(currentRelay().feed(trampoline, opened.dispose))
        return opened
    }

    override func attach(_ receiver: Receiver<Element>, _ trampoline: Trampoline?) {
        currentRelay().output.attach(receiver, trampoline)
    }

    private func currentRelay() -> Relay {
        let current = relay ?? makeRelay()
        relay = current
        return current
    }
}

extension ObservableType {
    /// Sends through `subject` while connected.
    public func multicast<Subject: SubjectType>(_ subject: Subject) -> ConnectableObservable<Subject.Element>
    where Subject.Observer.Element == Element {
        multicast(makeSubject: { subject })
    }

    /// Sends through a new subject for each connection.
    public func multicast<Subject: SubjectType>(
        makeSubject: @escaping () -> Subject
    ) -> ConnectableObservable<Subject.Element> where Subject.Observer.Element == Element {
        ConnectableObservable(asObservable(), makeSubject: makeSubject)
    }

    /// For each observer, lets `selector` use this sequence any number of times on one subscription to it.
    public func multicast<Subject: SubjectType, Result>(
        _ subjectSelector: @escaping () throws -> Subject,
        selector: @escaping (Observable<Subject.Element>) throws -> Observable<Result>
    ) -> Observable<Result> where Subject.Observer.Element == Element {
        let source = asObservable()
        return .deferred {
            let shared = source.multicast(try subjectSelector())
            let result = try selector(shared)
            return .producer { Disposables.create($0.subscribe(to: result, $0.forward), shared.connect($0.trampoline)) }
        }
    }

    /// Sends to all observers while connected, and replays nothing.
    public func publish() -> ConnectableObservable<Element> { multicast(makeSubject: PublishSubject.init) }

    /// Like `publish`, but a new observer first gets up to `bufferSize` of this connection's latest elements.
    public func replay(_ bufferSize: Int) -> ConnectableObservable<Element> {
        multicast(makeSubject: { ReplaySubject.create(bufferSize: bufferSize) })
    }

    /// Like `publish`, but a new observer first gets all of this connection's elements.
    public func replayAll() -> ConnectableObservable<Element> { replay(.max) }
}

/// The observers of one connection that `refCount` has made.
private final class Tally {
    let connection = SingleAssignmentDisposable()
    var observers = 0
}

extension ConnectableObservableType {
    /// Connects for the first observer, and disconnects after the last.
    public func refCount() -> Observable<Element> {
        let source = asObservable()
        let own = source as? ConnectableObservable<Element>
        var current = Tally()
        return .producer { sink in
            var joined: Tally?
            let subscription = sink.subscribe(to: source) { event in
                // An observer that subscribes again on hearing the end has to get a new connection.
                if event.isStopEvent { joined?.connection.dispose() }
                sink.forward(event)
            }
            guard !sink.hasEnded else { return subscription }
            if current.connection.isDisposed { current = Tally() }
            let tally = current
            joined = tally
            tally.observers += 1
            if tally.observers == 1 { tally.connection.setDisposable(own?.connect(sink.trampoline) ?? connect()) }
            return Disposables.create {
                subscription.dispose()
                tally.observers -= 1
                if tally.observers == 0 { tally.connection.dispose() }
            }
        }
    }
}
