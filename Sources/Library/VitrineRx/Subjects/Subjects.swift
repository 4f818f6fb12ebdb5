/// An observer and an observable in one: it passes each event to whoever is subscribed at the time.
public final class PublishSubject<Element>: Observable<Element>, SubjectType, ObserverType {
    private let multicast = Multicast<Element>(for: .subject)
    private let affinity = Affinity()

    /// A subject without observers.
    public init() { super.init(.overridden) }

    deinit { affinity.abandon(multicast) }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { multicast.hasReceivers }

    /// Passes `element` to the observers, in the order they subscribed.
    public func onNext(_ element: Element) { affinity.send(element, to: multicast, of: self) }

    /// Passes `event` to the observers, in the order they subscribed.
    public func on(_ event: Event<Element>) { affinity.perform { [self] in multicast.on(event) } }

    override func attach(_ receiver: Receiver<Element>, _: Trampoline?) {
        affinity.noteUse()
        multicast.join(receiver)
    }
}

/// A subject that has a current value, which each new observer gets first.
public final class BehaviorSubject<Element>: Observable<Element>, SubjectType, ObserverType {
    private let multicast = LatestMulticast<Element>(for: .subject)
    private let affinity = Affinity()

    /// A subject that starts out with `value`.
    public init(value: Element) {
        multicast.next(value)
        super.init(.overridden)
    }

    deinit { affinity.abandon(multicast) }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { multicast.hasReceivers }

    /// The current value. Throws the subject's error if it has failed.
    public func value() throws -> Element {
        if let error = multicast.error { throw error }
        return current
    }

    /// Makes `element` the current value, and passes it to the observers in the order they subscribed.
    public func onNext(_ element: Element) { affinity.send(element, to: multicast, of: self) }

    /// Passes `event` to the observers, in the order they subscribed.
    public func on(_ event: Event<Element>) { affinity.perform { [self] in multicast.on(event) } }

    /// There is one from the start, and only disposal, which nobody can ask of it, takes it away.
    var current: Element { multicast.latest.unsafelyUnwrapped }

    override func attach(_ receiver: Receiver<Element>, _: Trampoline?) {
        affinity.noteUse()
        multicast.join(receiver)
    }
}

/// A subject that replays its latest elements to each new observer, even after it has ended.
public final class ReplaySubject<Element>: Observable<Element>, SubjectType, ObserverType {
    private let multicast: Multicast<Element>
    private let affinity = Affinity()

    init(bufferSize: Int, owner: Multicast<Element>.Owner = .subject) {
        multicast = .replaying(bufferSize, for: owner)
        super.init(.overridden)
    }

    deinit { affinity.abandon(multicast) }

    /// A subject that replays at most `bufferSize` elements.
    public static func create(bufferSize: Int) -> ReplaySubject { ReplaySubject(bufferSize: bufferSize) }

    /// A subject that keeps and replays every element.
    public static func createUnbounded() -> ReplaySubject { ReplaySubject(bufferSize: .max) }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { multicast.hasReceivers }

    /// Passes `event` to the observers, in the order they subscribed.
    public func on(_ event: Event<Element>) { affinity.perform { [self] in multicast.on(event) } }

    override func attach(_ receiver: Receiver<Element>, _: Trampoline?) {
        affinity.noteUse()
        multicast.catchUp(receiver)
    }
}

/// A subject that sends only its last element, once it has completed. Later observers get that too.
public final class AsyncSubject<Element>: Observable<Element>, SubjectType, ObserverType {
    private let multicast = LatestMulticast<Element>(for: .subject)
    private let affinity = Affinity()
    private var last: Element?

    /// A subject without observers.
    public init() { super.init(.overridden) }

    deinit { affinity.abandon(multicast) }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { multicast.hasReceivers }

    /// Keeps an element, or passes on the ending.
    public func on(_ event: Event<Element>) {
        affinity.perform { [self] in
            if case .next(let element) = event { return last = .some(element) }
            if let element = last.take(), event.isCompleted { multicast.next(element) }
            multicast.on(event)
        }
    }

    override func attach(_ receiver: Receiver<Element>, _: Trampoline?) {
        affinity.noteUse()
        multicast.catchUp(receiver)
    }
}
