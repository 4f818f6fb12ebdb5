/// A sequence that cannot fail. The operators of `Infallible` are extensions of this protocol.
public protocol InfallibleType: ObservableConvertibleType {}

/// What an `Infallible` sends.
@frozen public enum InfallibleEvent<Element> {
    /// An element.
    case next(Element)
    /// The end.
    case completed
}

extension InfallibleEvent: EventConvertible {
    /// The same, as an observable's event.
    public var event: Event<Element> {
        if case .next(let element) = self { .next(element) } else { .completed }
    }
}

/// A sequence that cannot fail. Unlike a `Driver` or a `Signal`, it shares nothing between its observers.
public struct Infallible<Element>: InfallibleType {
    /// Takes the events.
    public typealias InfallibleObserver = (InfallibleEvent<Element>) -> Void

    let source: Observable<Element>

    init(_ source: Observable<Element>) { self.source = source }

    /// The same sequence as a plain observable.
    public func asObservable() -> Observable<Element> { source }

    /// Calls `subscribe` for each subscription. What it returns is disposed when that subscription ends.
    public static func create(subscribe: @escaping (@escaping InfallibleObserver) -> Disposable) -> Self {
        Self(.emitting(subscribe) { $0.forward($1.event) })
    }

    /// Calls `factory` for each subscription, and subscribes to what it returns.
    public static func deferred(_ factory: @escaping () -> Self) -> Self { Self(.deferred { factory().source }) }

    /// Sends `element` and completes, at once.
    public static func just(_ element: Element) -> Self { Self(.just(element)) }

    /// Sends `element` and completes, each in a turn of `scheduler`.
    @_disfavoredOverload
    public static func just(_ element: Element, scheduler: SchedulerType) -> Self {
        Self(.just(element, scheduler: scheduler))
    }

    /// Completes at once.
    public static func empty() -> Self { Self(.empty()) }

    /// Sends nothing and never ends.
    public static func never() -> Self { Self(.never()) }

    /// Sends `elements` and completes.
    public static func of(_ elements: Element...) -> Self { from(elements) }

    /// Sends the elements of `sequence` and completes.
    public static func from(_ sequence: some Sequence<Element>) -> Self { Self(.from(sequence)) }

    /// Sends the elements of all `sources` as they come, and completes when all have.
    public static func merge(_ sources: Self...) -> Self { merge(sources) }

    /// Sends the elements of all `sources` as they come, and completes when all have.
    public static func merge(_ sources: some Collection<Self>) -> Self { Self(.merge(sources.map(\.source))) }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: Self...) -> Self { concat(sources) }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: some Sequence<Self>) -> Self { Self(.concat(sources.lazy.map(\.source))) }
}

extension InfallibleType {
    /// Calls `on` with each event until the sequence ends or the result is disposed.
    public func subscribe(_ on: @escaping (InfallibleEvent<Element>) -> Void) -> Disposable {
        subscribe(onNext: { on(.next($0)) }, onCompleted: { on(.completed) })
    }

    /// Calls a closure for each kind of event. `onDisposed` runs once, however the subscription ends.
    public func subscribe(
        onNext: ((Element) -> Void)? = nil, onCompleted: (() -> Void)? = nil, onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        asObservable().subscribe(onNext: onNext, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Like `subscribe(onNext:onCompleted:onDisposed:)`, but also hands each closure `object`, held weakly.
    public func subscribe<Object: AnyObject>(
        with object: Object,
        onNext: ((Object, Element) -> Void)? = nil,
        onCompleted: ((Object) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        asObservable().subscribe(with: object, onNext: onNext, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Sends every event to `observers`.
    public func bind<Observer: ObserverType>(to observers: Observer...) -> Disposable
    where Observer.Element == Element {
        asObservable().feed(observers)
    }

    /// Sends every event to `observers` of optionals.
    public func bind<Observer: ObserverType>(to observers: Observer...) -> Disposable
    where Observer.Element == Element? {
        asObservable().map(Optional.some).feed(observers)
    }

    /// Has `relays` accept every element.
    public func bind<Relay: RelayType>(to relays: Relay...) -> Disposable where Relay.Element == Element {
        asObservable().feed(relays.map { $0.accept })
    }

    /// Has `relays` of optionals accept every element.
    public func bind<Relay: RelayType>(to relays: Relay...) -> Disposable where Relay.Element == Element? {
        asObservable().feed(relays.map { $0.accept })
    }

    /// Calls `onNext` with every element.
    public func bind(onNext: @escaping (Element) -> Void) -> Disposable { subscribe(onNext: onNext) }

    /// The same sequence as a driver.
    public func asDriver() -> Driver<Element> { Driver(asObservable()) }

    /// The same sequence as a signal.
    public func asSignal() -> Signal<Element> { Signal(asObservable()) }
}

extension ObservableConvertibleType {
    /// An infallible that sends `element` and completes in place of an error.
    public func asInfallible(onErrorJustReturn element: Element) -> Infallible<Element> {
        Infallible(asObservable().catchAndReturn(element))
    }

    /// An infallible that carries on with `fallback` after an error.
    public func asInfallible(onErrorFallbackTo fallback: Infallible<Element>) -> Infallible<Element> {
        asInfallible { _ in fallback }
    }

    /// An infallible that carries on after an error with the one that `recover` returns.
    public func asInfallible(onErrorRecover recover: @escaping (any Error) -> Infallible<Element>) -> Infallible<
        Element
    > {
        Infallible(asObservable().catch { recover($0).source })
    }
}
