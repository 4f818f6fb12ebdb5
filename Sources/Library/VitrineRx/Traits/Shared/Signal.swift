/// One-off effects: a sequence that cannot fail, and replays nothing.
public typealias Signal<Element> = SharedSequence<SignalSharingStrategy, Element>

/// The sharing of a `Signal`, which replays nothing.
public enum SignalSharingStrategy: SharingStrategyProtocol {
    /// Shares `source` while it has observers.
    public static func share<Element>(_ source: Observable<Element>) -> Observable<Element> { source.share() }
}

extension ObservableConvertibleType {
    /// A signal that sends `element` and completes in place of an error.
    public func asSignal(onErrorJustReturn element: Element) -> Signal<Element> {
        Signal(asObservable().catchAndReturn(element))
    }

    /// A signal that carries on with `fallback` after an error.
    public func asSignal(onErrorSignalWith fallback: Signal<Element>) -> Signal<Element> {
        asSignal { _ in fallback }
    }

    /// A signal that carries on after an error with the signal that `recover` returns.
    public func asSignal(onErrorRecover recover: @escaping (any Error) -> Signal<Element>) -> Signal<Element> {
        Signal(asObservable().catch { recover($0).source })
    }
}

extension SharedSequenceConvertibleType where SharingStrategy == SignalSharingStrategy {
    /// This signal.
    public func asSignal() -> Signal<Element> { asSharedSequence() }

    /// Calls a closure for each kind of event. `onDisposed` runs once, however the subscription ends.
    public func emit(
        onNext: ((Element) -> Void)? = nil, onCompleted: (() -> Void)? = nil, onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        source.subscribe(onNext: onNext, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Like `emit(onNext:onCompleted:onDisposed:)`, but also hands each closure `object`, held weakly.
    public func emit<Object: AnyObject>(
        with object: Object,
        onNext: ((Object, Element) -> Void)? = nil,
        onCompleted: ((Object) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        source.subscribe(with: object, onNext: onNext, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Subscribes for the side effects alone.
    public func emit() -> Disposable { emit(onNext: nil) }

    /// Sends every event to `observers`.
    public func emit<Observer: ObserverType>(to observers: Observer...) -> Disposable
    where Observer.Element == Element {
        source.feed(observers)
    }

    /// Sends every event to `observers` of optionals.
    public func emit<Observer: ObserverType>(to observers: Observer...) -> Disposable
    where Observer.Element == Element? {
        source.map(Optional.some).feed(observers)
    }

    /// Has `relays` accept every element.
    public func emit(to relays: BehaviorRelay<Element>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func emit(to relays: BehaviorRelay<Element?>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` accept every element.
    public func emit(to relays: ReplayRelay<Element>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func emit(to relays: ReplayRelay<Element?>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` accept every element.
    public func emit(to relays: PublishRelay<Element>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func emit(to relays: PublishRelay<Element?>...) -> Disposable { source.feed(relays.map { $0.accept }) }

    /// Pairs each element with `object`, which is held weakly. Completes at the first element after it has gone.
    public func withUnretained<Object: AnyObject>(_ object: Object) -> Signal<(Object, Element)> {
        .init(source.withUnretained(object))
    }
}
