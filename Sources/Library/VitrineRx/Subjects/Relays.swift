/// A subject that can neither fail nor complete.
public protocol RelayType: ObservableType {
    /// Passes `element` to the observers.
    func accept(_ element: Element)
}

extension RelayType {
    /// Sends `observer` the relay's elements.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        asObservable().subscribe(observer)
    }

    /// The relay's elements as an infallible.
    public func asInfallible() -> Infallible<Element> { Infallible(asObservable()) }
}

/// A `PublishSubject` that can neither fail nor complete.
public final class PublishRelay<Element>: RelayType {
    private let subject = PublishSubject<Element>()

    /// A relay without observers.
    public init() {}

    /// Passes `element` to the observers.
    public func accept(_ element: Element) { subject.onNext(element) }

    /// The relay's elements, without the means to send any.
    public func asObservable() -> Observable<Element> { subject }

    /// The relay's elements as a signal.
    public func asSignal() -> Signal<Element> { Signal(raw: subject) }
}

/// A `BehaviorSubject` that can neither fail nor complete.
public final class BehaviorRelay<Element>: RelayType {
    private let subject: BehaviorSubject<Element>

    /// A relay that starts out with `value`.
    public init(value: Element) { subject = BehaviorSubject(value: value) }

    /// The current value.
    public var value: Element { subject.current }

    /// Makes `element` the current value and passes it to the observers.
    public func accept(_ element: Element) { subject.onNext(element) }

    /// The relay's values, without the means to change them.
    public func asObservable() -> Observable<Element> { subject }

    /// The relay's values as a driver.
    public func asDriver() -> Driver<Element> { Driver(raw: subject) }
}

/// A `ReplaySubject` that can neither fail nor complete.
public final class ReplayRelay<Element>: RelayType {
    private let subject: ReplaySubject<Element>

    private init(_ subject: ReplaySubject<Element>) { self.subject = subject }

    /// A relay that replays at most `bufferSize` elements.
    public static func create(bufferSize: Int) -> ReplayRelay { ReplayRelay(.create(bufferSize: bufferSize)) }

    /// A relay that keeps and replays every element.
    public static func createUnbound() -> ReplayRelay { ReplayRelay(.createUnbounded()) }

    /// Keeps `element` and passes it to the observers.
    public func accept(_ element: Element) { subject.onNext(element) }

    /// The relay's elements, without the means to send any.
    public func asObservable() -> Observable<Element> { subject }
}
