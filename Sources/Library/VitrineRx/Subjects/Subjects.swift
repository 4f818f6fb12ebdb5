/// An observer and an observable in one: it passes each event to whoever is subscribed at the time.
public final class PublishSubject<Element>: Observable<Element>, ObserverType {
    private let multicast = Multicast<Element>(bufferSize: 0)

    /// A subject without observers.
    public init() {
        super.init(.direct { [multicast] in multicast.join($1) })
    }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { !multicast.observers.isEmpty }

    /// Passes `event` to the observers, in the order they subscribed.
    public func on(_ event: Event<Element>) { multicast.on(event) }
}

/// A subject that has a current value, which each new observer gets first.
public final class BehaviorSubject<Element>: Observable<Element>, ObserverType {
    private let multicast = Multicast<Element>(bufferSize: 1)

    /// A subject that starts out with `value`.
    public init(value: Element) {
        multicast.on(.next(value))
        super.init(.direct { [multicast] in multicast.join($1) })
    }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { !multicast.observers.isEmpty }

    /// The current value. Throws the subject's error if it has failed.
    public func value() throws -> Element {
        if let error = multicast.ending?.error { throw error }
        guard let value = multicast.oldest else { throw RxError.noElements }
        return value
    }

    /// Passes `event` to the observers, in the order they subscribed.
    public func on(_ event: Event<Element>) { multicast.on(event) }
}

/// A subject that replays its latest elements to each new observer, even after it has ended.
public final class ReplaySubject<Element>: Observable<Element>, ObserverType {
    private let multicast: Multicast<Element>

    private init(bufferSize: Int) {
        multicast = Multicast(bufferSize: bufferSize)
        super.init(.direct { [multicast] in multicast.catchUp($1) })
    }

    /// A subject that replays at most `bufferSize` elements.
    public static func create(bufferSize: Int) -> ReplaySubject { ReplaySubject(bufferSize: bufferSize) }

    /// A subject that keeps and replays every element.
    public static func createUnbounded() -> ReplaySubject { ReplaySubject(bufferSize: .max) }

    /// Whether anything is subscribed.
    public var hasObservers: Bool { !multicast.observers.isEmpty }

    /// Passes `event` to the observers, in the order they subscribed.
    public func on(_ event: Event<Element>) { multicast.on(event) }
}
