/// How a `Completable` ends.
@frozen public enum CompletableEvent {
    /// With an error.
    case error(any Error)
    /// Normally.
    case completed
}

/// A sequence without elements, which completes or fails, such as saving a file.
public struct Completable: PrimitiveSequenceType {
    /// Marks it as a `Completable`.
    public typealias Trait = CompletableTrait
    /// Takes the outcome.
    public typealias CompletableObserver = (CompletableEvent) -> Void

    let source: Observable<Never>

    /// Wraps a sequence without elements.
    public init(raw source: Observable<Never>) { self.source = source }

    /// The completion, or the error.
    public func asObservable() -> Observable<Never> { source }

    /// Calls `subscribe` for each subscription. What it returns is disposed when that subscription ends.
    public static func create(subscribe: @escaping (@escaping CompletableObserver) -> Disposable) -> Completable {
        Completable(
            raw: .emitting(subscribe) { emitter, outcome in
                if case .error(let error) = outcome { emitter.end(error) } else { emitter.end() }
            })
    }

    /// Completes at once.
    public static func empty() -> Completable { Completable(raw: .empty()) }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: some Sequence<Completable>) -> Completable {
        Completable(raw: .concat(sources.lazy.map(\.source)))
    }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: Completable...) -> Completable { concat(sources) }

    /// Runs all of `sources` at once, and completes when all have.
    public static func zip(_ sources: some Collection<Completable>) -> Completable {
        Completable(raw: .merge(sources.map(\.source)))
    }

    /// Runs all of `sources` at once, and completes when all have.
    public static func zip(_ sources: Completable...) -> Completable { zip(sources) }

    /// Calls `observer` with the outcome, unless the result is disposed first.
    public func subscribe(_ observer: @escaping CompletableObserver) -> Disposable {
        subscribe(onCompleted: { observer(.completed) }, onError: { observer(.error($0)) })
    }

    /// Calls a closure with the outcome. `onDisposed` runs once, however the subscription ends.
    public func subscribe(
        onCompleted: (() -> Void)? = nil, onError: ((any Error) -> Void)? = nil, onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        source.subscribe(onError: onError, onCompleted: onCompleted, onDisposed: onDisposed)
    }

    /// Like `subscribe(onCompleted:onError:onDisposed:)`, but also hands each closure `object`, held weakly.
    public func subscribe<Object: AnyObject>(
        with object: Object,
        onCompleted: ((Object) -> Void)? = nil,
        onError: ((Object, any Error) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        source.subscribe(with: object, onError: onError, onCompleted: onCompleted, onDisposed: onDisposed)
    }
}

extension PrimitiveSequenceType where Trait == CompletableTrait, Element == Never {
    /// Carries on with `second` on completion.
    public func concat(_ second: Completable) -> Completable { Completable(raw: asObservable().concat(second)) }

    /// Carries on with `second` on completion.
    public func andThen(_ second: Completable) -> Completable { concat(second) }

    /// Carries on with `second` on completion.
    public func andThen<Next>(_ second: Single<Next>) -> Single<Next> { Single(raw: andThen(second.source)) }

    /// Carries on with `second` on completion.
    public func andThen<Next>(_ second: Maybe<Next>) -> Maybe<Next> { Maybe(raw: andThen(second.source)) }

    /// Carries on with `second` on completion.
    public func andThen<Next>(_ second: Observable<Next>) -> Observable<Next> {
        let source = asObservable()
        return Observable.producer { $0.follow(source) { _ in } }.concat(second)
    }

    /// Runs closures as the outcome passes and as the subscription begins and ends.
    public func `do`(
        onError: ((any Error) throws -> Void)? = nil,
        afterError: ((any Error) throws -> Void)? = nil,
        onCompleted: (() throws -> Void)? = nil,
        afterCompleted: (() throws -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> Completable {
        Completable(
            raw: asObservable().do(
                onError: onError, afterError: afterError, onCompleted: onCompleted, afterCompleted: afterCompleted,
                onSubscribe: onSubscribe, onSubscribed: onSubscribed, onDispose: onDispose))
    }
}

extension ObservableType where Element == Never {
    /// The same ending, as a completable.
    public func asCompletable() -> Completable { Completable(raw: asObservable()) }
}
