/// How a `Maybe` ends.
@frozen public enum MaybeEvent<Element> {
    /// With an element.
    case success(Element)
    /// With an error.
    case error(any Error)
    /// With neither.
    case completed
}

/// A sequence that sends one element, or none, or fails, such as a look in a cache.
public struct Maybe<Element>: PrimitiveSequenceType {
    /// Marks it as a `Maybe`.
    public typealias Trait = MaybeTrait
    /// Takes the outcome.
    public typealias MaybeObserver = (MaybeEvent<Element>) -> Void

    let source: Observable<Element>

    /// Wraps a sequence that is known to send at most one element.
    public init(raw source: Observable<Element>) { self.source = source }

    /// The element, if there is one, followed by completion; or the error.
    public func asObservable() -> Observable<Element> { source }

    /// Calls `subscribe` for each subscription. What it returns is disposed when that subscription ends.
    public static func create(subscribe: @escaping (@escaping MaybeObserver) -> Disposable) -> Maybe {
        Maybe(
            raw: .emitting(subscribe) { emitter, outcome in
                switch outcome {
                case .success(let element): emitter.finish(with: element)
                case .error(let error): emitter.end(error)
                case .completed: emitter.end()
                }
            })
    }

    /// Succeeds at once.
    public static func just(_ element: Element) -> Maybe { Maybe(raw: .just(element)) }

    /// Succeeds in a later turn of `scheduler`.
    @_disfavoredOverload
    public static func just(_ element: Element, scheduler: SchedulerType) -> Maybe {
        Maybe(raw: .just(element, scheduler: scheduler))
    }

    /// Completes at once, without an element.
    public static func empty() -> Maybe { Maybe(raw: .empty()) }

    /// Calls `observer` with the outcome, unless the result is disposed first.
    public func subscribe(_ observer: @escaping MaybeObserver) -> Disposable {
        subscribe(
            onSuccess: { observer(.success($0)) }, onError: { observer(.error($0)) },
            onCompleted: { observer(.completed) })
    }

    /// Calls one of the first three closures. `onDisposed` runs once, however the subscription ends.
    public func subscribe(
        onSuccess: ((Element) -> Void)? = nil,
        onError: ((any Error) -> Void)? = nil,
        onCompleted: (() -> Void)? = nil,
        onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        source.first().subscribe(
            onSuccess: { element in
                if let element { onSuccess?(element) } else { onCompleted?() }
            }, onFailure: onError, onDisposed: onDisposed)
    }

    /// Like `subscribe(onSuccess:onError:onCompleted:onDisposed:)`, but also hands each closure `object`, held weakly.
    public func subscribe<Object: AnyObject>(
        with object: Object,
        onSuccess: ((Object, Element) -> Void)? = nil,
        onError: ((Object, any Error) -> Void)? = nil,
        onCompleted: ((Object) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        subscribe(
            onSuccess: weakly(object, onSuccess), onError: weakly(object, onError),
            onCompleted: weakly(object, onCompleted), onDisposed: weakly(object, onDisposed))
    }
}

extension PrimitiveSequenceType where Trait == MaybeTrait {
    /// Transforms the element.
    public func map<Result>(_ transform: @escaping (Element) throws -> Result) -> Maybe<Result> {
        Maybe(raw: asObservable().map(transform))
    }

    /// Transforms the element, and completes without one if that gives nil.
    public func compactMap<Result>(_ transform: @escaping (Element) throws -> Result?) -> Maybe<Result> {
        Maybe(raw: asObservable().compactMap(transform))
    }

    /// Completes without the element unless it satisfies `predicate`.
    public func filter(_ predicate: @escaping (Element) throws -> Bool) -> Maybe<Element> {
        Maybe(raw: asObservable().filter(predicate))
    }

    /// Carries on with the maybe that `selector` makes of the element.
    public func flatMap<Result>(_ selector: @escaping (Element) throws -> Maybe<Result>) -> Maybe<Result> {
        Maybe(raw: asObservable().flatMap(selector))
    }

    /// Succeeds with `default` if there is no element.
    public func ifEmpty(default: Element) -> Single<Element> { ifEmpty(switchTo: Single.just(`default`)) }

    /// Carries on with `other` if there is no element.
    public func ifEmpty(switchTo other: Maybe<Element>) -> Maybe<Element> {
        Maybe(raw: asObservable().ifEmpty(switchTo: other.source))
    }

    /// Carries on with `other` if there is no element.
    public func ifEmpty(switchTo other: Single<Element>) -> Single<Element> {
        Single(raw: asObservable().ifEmpty(switchTo: other.source))
    }

    /// Runs closures as events pass and as the subscription begins and ends.
    public func `do`(
        onNext: ((Element) throws -> Void)? = nil,
        afterNext: ((Element) throws -> Void)? = nil,
        onError: ((any Error) throws -> Void)? = nil,
        afterError: ((any Error) throws -> Void)? = nil,
        onCompleted: (() throws -> Void)? = nil,
        afterCompleted: (() throws -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> Maybe<Element> {
        Maybe(
            raw: asObservable().do(
                onNext: onNext, afterNext: afterNext, onError: onError, afterError: afterError,
                onCompleted: onCompleted, afterCompleted: afterCompleted, onSubscribe: onSubscribe,
                onSubscribed: onSubscribed, onDispose: onDispose))
    }
}

extension ObservableType {
    /// Ends when the sequence completes after at most one element, and fails with an `RxError` at a second.
    public func asMaybe() -> Maybe<Element> {
        Maybe(raw: fold(into: Element?.none, keepingOnly).compactMap { $0 })
    }
}
