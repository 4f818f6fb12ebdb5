extension InfallibleType {
    /// Transforms each element.
    public func map<Result>(_ transform: @escaping (Element) -> Result) -> Infallible<Result> {
        .init(asObservable().map(transform))
    }

    /// Transforms each element, and drops those that become nil.
    public func compactMap<Result>(_ transform: @escaping (Element) -> Result?) -> Infallible<Result> {
        .init(asObservable().compactMap(transform))
    }

    /// Keeps the elements that satisfy `predicate`.
    public func filter(_ predicate: @escaping (Element) -> Bool) -> Infallible<Element> {
        .init(asObservable().filter(predicate))
    }

    /// Folds each element into a running result, and sends every such result.
    public func scan<Result>(_ seed: Result, accumulator: @escaping (Result, Element) -> Result) -> Infallible<Result> {
        .init(asObservable().scan(seed, accumulator: accumulator))
    }

    /// Lets each element change a running result, and sends every such result.
    public func scan<Result>(into seed: Result, accumulator: @escaping (inout Result, Element) -> Void) -> Infallible<
        Result
    > {
        .init(asObservable().scan(into: seed, accumulator: accumulator))
    }

    /// Sends `element` first.
    public func startWith(_ element: Element) -> Infallible<Element> { .init(asObservable().startWith(element)) }

    /// Carries on with `second` when this sequence completes.
    public func concat<Second: InfallibleType>(_ second: Second) -> Infallible<Element>
    where Second.Element == Element {
        .init(asObservable().concat(second))
    }

    /// Drops each element that equals the last one sent.
    public func distinctUntilChanged() -> Infallible<Element> where Element: Equatable { distinctUntilChanged(==) }

    /// Drops each element whose key equals that of the last one sent.
    public func distinctUntilChanged(_ keySelector: @escaping (Element) -> some Equatable) -> Infallible<Element> {
        .init(asObservable().distinctUntilChanged(keySelector))
    }

    /// Drops each element whose property at `keyPath` equals that of the last one sent.
    public func distinctUntilChanged(at keyPath: KeyPath<Element, some Equatable>) -> Infallible<Element> {
        .init(asObservable().distinctUntilChanged(at: keyPath))
    }

    /// Drops each element that `comparer` finds equal to the last one sent.
    public func distinctUntilChanged(_ comparer: @escaping (Element, Element) -> Bool) -> Infallible<Element> {
        .init(asObservable().distinctUntilChanged(comparer))
    }

    /// Makes a sequence of each element, and sends the elements of all of them as they come.
    public func flatMap<Source: ObservableConvertibleType>(_ selector: @escaping (Element) -> Source) -> Infallible<
        Source.Element
    > {
        .init(asObservable().flatMap(selector))
    }

    /// Like `flatMap`, but disposes each element's sequence before it subscribes to the next one's.
    public func flatMapLatest<Source: ObservableConvertibleType>(_ selector: @escaping (Element) -> Source)
        -> Infallible<Source.Element>
    {
        .init(asObservable().flatMapLatest(selector))
    }

    /// Like `flatMap`, but drops the elements that come while an earlier one's sequence is running.
    public func flatMapFirst<Source: ObservableConvertibleType>(_ selector: @escaping (Element) -> Source)
        -> Infallible<Source.Element>
    {
        .init(asObservable().flatMapFirst(selector))
    }

    /// Makes a sequence of each element, and runs each when the one before it has completed.
    public func concatMap<Source: ObservableConvertibleType>(_ selector: @escaping (Element) -> Source) -> Infallible<
        Source.Element
    > {
        .init(asObservable().concatMap(selector))
    }

    /// Sends the latest element of `second` for each element of this sequence, once `second` has sent one.
    public func withLatestFrom<Second: InfallibleType>(_ second: Second) -> Infallible<Second.Element> {
        withLatestFrom(second) { $1 }
    }

    /// Combines each element with the latest of `second`, once that has sent one.
    public func withLatestFrom<Second: InfallibleType, Result>(
        _ second: Second, resultSelector: @escaping (Element, Second.Element) -> Result
    ) -> Infallible<Result> {
        .init(asObservable().withLatestFrom(second, resultSelector: resultSelector))
    }

    /// Pairs each element with `object`, which is held weakly. Completes at the first element after it has gone.
    public func withUnretained<Object: AnyObject>(_ object: Object) -> Infallible<(Object, Element)> {
        .init(asObservable().withUnretained(object))
    }

    /// Combines each element with `object`, which is held weakly. Completes at the first element after it has gone.
    public func withUnretained<Object: AnyObject, Result>(
        _ object: Object, resultSelector: @escaping (Object, Element) -> Result
    ) -> Infallible<Result> {
        .init(asObservable().withUnretained(object, resultSelector: resultSelector))
    }

    /// Sends the first `count` elements and completes.
    public func take(_ count: Int) -> Infallible<Element> { .init(asObservable().take(count)) }

    /// Completes when `duration` has passed.
    public func take(for duration: RxTimeInterval, scheduler: SchedulerType) -> Infallible<Element> {
        .init(asObservable().take(for: duration, scheduler: scheduler))
    }

    /// Completes when `other` sends an element.
    public func take(until other: some ObservableConvertibleType) -> Infallible<Element> {
        .init(asObservable().take(until: other.asObservable()))
    }

    /// Completes at the first element that satisfies `predicate`.
    public func take(until predicate: @escaping (Element) -> Bool, behavior: TakeBehavior = .exclusive) -> Infallible<
        Element
    > {
        .init(asObservable().take(until: predicate, behavior: behavior))
    }

    /// Completes at the first element that does not satisfy `predicate`.
    public func take(while predicate: @escaping (Element) -> Bool, behavior: TakeBehavior = .exclusive) -> Infallible<
        Element
    > {
        .init(asObservable().take(while: predicate, behavior: behavior))
    }

    /// Drops elements until one does not satisfy `predicate`.
    public func skip(while predicate: @escaping (Element) -> Bool) -> Infallible<Element> {
        .init(asObservable().skip(while: predicate))
    }

    /// Drops events until `other` sends an element.
    public func skip(until other: some ObservableConvertibleType) -> Infallible<Element> {
        .init(asObservable().skip(until: other.asObservable()))
    }

    /// Sends an element once `dueTime` has passed without another.
    public func debounce(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Infallible<Element> {
        .init(asObservable().debounce(dueTime, scheduler: scheduler))
    }

    /// Sends at most one element every `dueTime`. With `latest`, the last that came too early follows in time.
    public func throttle(_ dueTime: RxTimeInterval, latest: Bool = true, scheduler: SchedulerType) -> Infallible<
        Element
    > {
        .init(asObservable().throttle(dueTime, latest: latest, scheduler: scheduler))
    }

    /// Lets all observers share one subscription. Each new one first gets up to `replay` of the latest elements.
    public func share(replay: Int = 0, scope: SubjectLifetimeScope = .whileConnected) -> Infallible<Element> {
        .init(asObservable().share(replay: replay, scope: scope))
    }

    /// Runs closures as events pass and as the subscription begins and ends.
    public func `do`(
        onNext: ((Element) -> Void)? = nil,
        afterNext: ((Element) -> Void)? = nil,
        onCompleted: (() -> Void)? = nil,
        afterCompleted: (() -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> Infallible<Element> {
        .init(
            asObservable().do(
                onNext: onNext, afterNext: afterNext, onCompleted: onCompleted, afterCompleted: afterCompleted,
                onSubscribe: onSubscribe, onSubscribed: onSubscribed, onDispose: onDispose))
    }
}
