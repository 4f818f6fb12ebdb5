/// State: a sequence that cannot fail, and gives each new observer its latest element.
public typealias Driver<Element> = SharedSequence<DriverSharingStrategy, Element>

/// The sharing of a `Driver`, which replays the latest element.
public enum DriverSharingStrategy: SharingStrategyProtocol {
    /// Shares `source` while it has observers.
    public static func share<Element>(_ source: Observable<Element>) -> Observable<Element> { source.share(replay: 1) }
}

extension ObservableConvertibleType {
    /// A driver that sends `element` and completes in place of an error.
    public func asDriver(onErrorJustReturn element: Element) -> Driver<Element> {
        Driver(asObservable().catchAndReturn(element))
    }

    /// A driver that carries on with `fallback` after an error.
    public func asDriver(onErrorDriveWith fallback: Driver<Element>) -> Driver<Element> {
        asDriver { _ in fallback }
    }

    /// A driver that carries on after an error with the driver that `recover` returns.
    public func asDriver(onErrorRecover recover: @escaping (any Error) -> Driver<Element>) -> Driver<Element> {
        Driver(asObservable().catch { recover($0).source })
    }
}

extension SharedSequenceConvertibleType where SharingStrategy == DriverSharingStrategy {
    /// This driver.
    public func asDriver() -> Driver<Element> { asSharedSequence() }

    /// Calls a closure for each kind of event. `onDisposed` runs once, however the subscription ends.
    public func drive(
        onNext: ((Element) -> Void)? = nil, onCompleted: (() -> Void)? = nil, onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        source.subscribe(onNext: onNext, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Like `drive(onNext:onCompleted:onDisposed:)`, but also hands each closure `object`, held weakly.
    public func drive<Object: AnyObject>(
        with object: Object,
        onNext: ((Object, Element) -> Void)? = nil,
        onCompleted: ((Object) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        source.subscribe(with: object, onNext: onNext, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Subscribes for the side effects alone.
    public func drive() -> Disposable { drive(onNext: nil) }

    /// Sends every event to `observers`.
    public func drive<Observer: ObserverType>(_ observers: Observer...) -> Disposable
    where Observer.Element == Element {
        source.feed(observers)
    }

    /// Sends every event to `observers` of optionals.
    public func drive<Observer: ObserverType>(_ observers: Observer...) -> Disposable
    where Observer.Element == Element? {
        source.map(Optional.some).feed(observers)
    }

    /// Has `relays` accept every element.
    public func drive(_ relays: BehaviorRelay<Element>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func drive(_ relays: BehaviorRelay<Element?>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` accept every element.
    public func drive(_ relays: ReplayRelay<Element>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func drive(_ relays: ReplayRelay<Element?>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` accept every element.
    public func drive(_ relays: PublishRelay<Element>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func drive(_ relays: PublishRelay<Element?>...) -> Disposable { source.feed(relays.map { $0.accept }) }
}
