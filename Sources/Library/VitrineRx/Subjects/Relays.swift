/// A `PublishSubject` that can neither fail nor complete.
public final class PublishRelay<Element>: ObservableType {
    private let subject = PublishSubject<Element>()

    /// A relay without observers.
    public init() {}

    /// Passes `element` to the observers.
    public func accept(_ element: Element) { subject.onNext(element) }

    /// Sends `observer` the elements that are accepted from now on.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        subject.subscribe(observer)
    }

    /// The relay's elements, without the means to send any.
    public func asObservable() -> Observable<Element> { subject }

    /// The relay's elements as a signal.
    public func asSignal() -> Signal<Element> { Signal(raw: subject) }
}

/// A `BehaviorSubject` that can neither fail nor complete.
public final class BehaviorRelay<Element>: ObservableType {
    private let subject: BehaviorSubject<Element>

    /// The current value.
    public private(set) var value: Element

    /// A relay that starts out with `value`.
    public init(value: Element) {
        self.value = value
        subject = BehaviorSubject(value: value)
    }

    /// Makes `element` the current value and passes it to the observers.
    public func accept(_ element: Element) {
        value = element
        subject.onNext(element)
    }

    /// Sends `observer` the current value and all later ones.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        subject.subscribe(observer)
    }

    /// The relay's values, without the means to change them.
    public func asObservable() -> Observable<Element> { subject }

    /// The relay's values as a driver.
    public func asDriver() -> Driver<Element> { Driver(raw: subject) }
}
