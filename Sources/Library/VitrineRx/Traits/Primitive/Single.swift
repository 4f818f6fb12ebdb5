/// How a `Single` ends.
public typealias SingleEvent<Element> = Result<Element, any Error>

/// A sequence that sends exactly one element or fails, such as the reply to a request.
public struct Single<Element>: PrimitiveSequenceType {
    /// Marks it as a `Single`.
    public typealias Trait = SingleTrait
    /// Takes the outcome.
    public typealias SingleObserver = (SingleEvent<Element>) -> Void

    let source: Observable<Element>

    /// Wraps a sequence that is known to send exactly one element, or to fail.
    public init(raw source: Observable<Element>) { self.source = source }

    /// The element followed by completion, or the error.
    public func asObservable() -> Observable<Element> { source }

    /// Calls `subscribe` for each subscription. What it returns is disposed when that subscription ends.
    public static func create(subscribe: @escaping (@escaping SingleObserver) -> Disposable) -> Single {
        Single(
            raw: .emitting(subscribe) { emitter, outcome in emitter.attempt { emitter.finish(with: try outcome.get()) }
            })
    }

    /// Succeeds at once.
    public static func just(_ element: Element) -> Single { Single(raw: .just(element)) }

    /// Succeeds in a later turn of `scheduler`.
    @_disfavoredOverload
    public static func just(_ element: Element, scheduler: SchedulerType) -> Single {
        Single(raw: .just(element, scheduler: scheduler))
    }

    /// Succeeds with the elements of all `sources`, in their order, once each has succeeded.
    public static func zip(_ sources: some Collection<Single>) -> Single<[Element]> {
        .zip(sources) { $0 }
    }

    /// Combines the elements of all `sources`, in their order, once each has succeeded.
    public static func zip<Value>(
        _ sources: some Collection<Single<Value>>, resultSelector: @escaping ([Value]) throws -> Element
    ) -> Single {
        guard !sources.isEmpty else { return .deferred { .just(try resultSelector([])) } }
        return Single(raw: .zip(sources.map(\.source), resultSelector: resultSelector))
    }

    /// Calls `observer` with the outcome, unless the result is disposed first.
    public func subscribe(_ observer: @escaping SingleObserver) -> Disposable {
        subscribe(onSuccess: { observer(.success($0)) }, onFailure: { observer(.failure($0)) })
    }

    /// Calls a closure with the outcome. `onDisposed` runs once, however the subscription ends.
    public func subscribe(
        onSuccess: ((Element) -> Void)? = nil,
        onFailure: ((any Error) -> Void)? = nil,
        onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        (onDisposed == nil ? source : source.do(onDispose: onDisposed)).start(
            FirstElementSubscriber(onNext: onSuccess, onStop: onFailure.map { onFailure in { $0.map(onFailure) } }))
    }

    /// Like `subscribe(onSuccess:onFailure:onDisposed:)`, but also hands each closure `object`, held weakly.
    public func subscribe<Object: AnyObject>(
        with object: Object,
        onSuccess: ((Object, Element) -> Void)? = nil,
        onFailure: ((Object, any Error) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        subscribe(
            onSuccess: weakly(object, onSuccess), onFailure: weakly(object, onFailure),
            onDisposed: weakly(object, onDisposed))
    }
}

extension ObservableType {
    /// Succeeds when the sequence completes after exactly one element, and fails with an `RxError` otherwise.
    public func asSingle() -> Single<Element> {
        let only = fold(into: Element?.none, keepingOnly)
        return Single(
            raw: only.map { found in
                guard let found else { throw RxError.noElements }
                return found
            })
    }

    /// Succeeds with the first element, or with nil if the sequence completes without one.
    public func first() -> Single<Element?> {
        let source = asObservable()
        return Single(
            raw: .producer { sink in
                sink.consult(source.take(1), onCompleted: { sink.finish(with: nil) }, onNext: { sink.finish(with: $0) })
            })
    }
}

func keepingOnly<Element>(_ found: inout Element?, _ element: Element) throws {
    guard found == nil else { throw RxError.moreThanOneElement }
    found = .some(element)
}
