extension SharedSequenceConvertibleType {
    /// Transforms each element.
    public func map<Result>(_ transform: @escaping (Element) -> Result) -> SharedSequence<SharingStrategy, Result> {
        .init(source.map(transform))
    }

    /// Transforms each element, and drops those that become nil.
    public func compactMap<Result>(_ transform: @escaping (Element) -> Result?) -> SharedSequence<
        SharingStrategy, Result
    > {
        .init(source.compactMap(transform))
    }

    /// Keeps the elements that satisfy `predicate`.
    public func filter(_ predicate: @escaping (Element) -> Bool) -> SharedSequence<SharingStrategy, Element> {
        .init(source.filter(predicate))
    }

    /// Folds each element into a running result, and sends every such result.
    public func scan<Result>(_ seed: Result, accumulator: @escaping (Result, Element) -> Result) -> SharedSequence<
        SharingStrategy, Result
    > {
        .init(source.scan(seed, accumulator: accumulator))
    }

    /// Sends `element` first.
    public func startWith(_ element: Element) -> SharedSequence<SharingStrategy, Element> {
        .init(source.startWith(element))
    }

    /// Sends `default` if the sequence completes without an element.
    public func ifEmpty(default: Element) -> SharedSequence<SharingStrategy, Element> {
        .init(source.ifEmpty(default: `default`))
    }

    /// Drops the first `count` elements.
    public func skip(_ count: Int) -> SharedSequence<SharingStrategy, Element> { .init(source.skip(count)) }

    /// Drops each element that equals the last one sent.
    public func distinctUntilChanged() -> SharedSequence<SharingStrategy, Element> where Element: Equatable {
        .init(source.distinctUntilChanged())
    }

    /// Drops each element whose key equals that of the last one sent.
    public func distinctUntilChanged<Key: Equatable>(_ keySelector: @escaping (Element) -> Key) -> SharedSequence<
        SharingStrategy, Element
    > {
        .init(source.distinctUntilChanged(keySelector))
    }

    /// Drops each element that `comparer` finds equal to the last one sent.
    public func distinctUntilChanged(_ comparer: @escaping (Element, Element) -> Bool) -> SharedSequence<
        SharingStrategy, Element
    > {
        .init(source.distinctUntilChanged(comparer))
    }

    /// Makes a sequence of each element, and sends the elements of all of them as they come.
    public func flatMap<Strategy, Result>(
        _ selector: @escaping (Element) -> SharedSequence<Strategy, Result>
    ) -> SharedSequence<Strategy, Result> {
        SharedSequence<Strategy, Result>(source.flatMap(selector))
    }

    /// Like `flatMap`, but disposes each element's sequence before it subscribes to the next one's.
    public func flatMapLatest<Strategy, Result>(
        _ selector: @escaping (Element) -> SharedSequence<Strategy, Result>
    ) -> SharedSequence<Strategy, Result> {
        SharedSequence<Strategy, Result>(source.flatMapLatest(selector))
    }

    /// Like `flatMap`, but drops the elements that come while an earlier one's sequence is running.
    public func flatMapFirst<Strategy, Result>(
        _ selector: @escaping (Element) -> SharedSequence<Strategy, Result>
    ) -> SharedSequence<Strategy, Result> {
        SharedSequence<Strategy, Result>(source.flatMapFirst(selector))
    }

    /// Sends the elements of the latest inner sequence only.
    public func switchLatest<Result>() -> SharedSequence<SharingStrategy, Result>
    where Element == SharedSequence<SharingStrategy, Result> { flatMapLatest { $0 } }

    /// Sends the elements of all inner sequences as they come.
    public func merge<Result>() -> SharedSequence<SharingStrategy, Result>
    where Element == SharedSequence<SharingStrategy, Result> { flatMap { $0 } }

    /// Sends the elements of the inner sequences, of which at most `maxConcurrent` run at once.
    public func merge<Result>(maxConcurrent: Int) -> SharedSequence<SharingStrategy, Result>
    where Element == SharedSequence<SharingStrategy, Result> { .init(source.merge(maxConcurrent: maxConcurrent)) }

    /// Carries on with `other` if the sequence completes without an element.
    public func ifEmpty(switchTo other: SharedSequence<SharingStrategy, Element>) -> SharedSequence<
        SharingStrategy, Element
    > { .init(source.ifEmpty(switchTo: other.source)) }

    /// The same sequence as an infallible.
    public func asInfallible() -> Infallible<Element> { Infallible(source) }

    /// Sends the latest element of `second` for each element of this sequence, once `second` has sent one.
    public func withLatestFrom<Strategy, Other>(_ second: SharedSequence<Strategy, Other>) -> SharedSequence<
        SharingStrategy, Other
    > {
        .init(source.withLatestFrom(second))
    }

    /// Combines each element with the latest of `second`, once that has sent one.
    public func withLatestFrom<Strategy, Other, Result>(
        _ second: SharedSequence<Strategy, Other>, resultSelector: @escaping (Element, Other) -> Result
    ) -> SharedSequence<SharingStrategy, Result> {
        .init(source.withLatestFrom(second, resultSelector: resultSelector))
    }

    /// Runs closures as events pass and as the shared subscription begins and ends.
    public func `do`(
        onNext: ((Element) -> Void)? = nil,
        afterNext: ((Element) -> Void)? = nil,
        onCompleted: (() -> Void)? = nil,
        afterCompleted: (() -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> SharedSequence<SharingStrategy, Element> {
        .init(
            source.do(
                onNext: onNext, afterNext: afterNext, onCompleted: onCompleted, afterCompleted: afterCompleted,
                onSubscribe: onSubscribe, onSubscribed: onSubscribed, onDispose: onDispose))
    }

    /// Sends an element once `dueTime` has passed without another.
    public func debounce(_ dueTime: RxTimeInterval, scheduler: SchedulerType = MainScheduler.instance)
        -> SharedSequence<SharingStrategy, Element>
    {
        .init(source.debounce(dueTime, scheduler: scheduler))
    }

    /// Sends at most one element every `dueTime`. With `latest`, the last that came too early follows in time.
    public func throttle(
        _ dueTime: RxTimeInterval, latest: Bool = true, scheduler: SchedulerType = MainScheduler.instance
    ) -> SharedSequence<SharingStrategy, Element> {
        .init(source.throttle(dueTime, latest: latest, scheduler: scheduler))
    }

    /// Shifts elements and completion by `dueTime`.
    public func delay(_ dueTime: RxTimeInterval, scheduler: SchedulerType = MainScheduler.instance) -> SharedSequence<
        SharingStrategy, Element
    > {
        .init(source.delay(dueTime, scheduler: scheduler))
    }
}

extension SharedSequence where Element: FixedWidthInteger {
    /// Counts up from zero, once every `period`.
    public static func interval(_ period: RxTimeInterval, scheduler: SchedulerType = MainScheduler.instance) -> Self {
        Self(.interval(period, scheduler: scheduler))
    }

    /// Sends zero after `dueTime`. With a `period` it keeps counting up; without one it completes.
    public static func timer(
        _ dueTime: RxTimeInterval, period: RxTimeInterval? = nil, scheduler: SchedulerType = MainScheduler.instance
    ) -> Self {
        Self(.timer(dueTime, period: period, scheduler: scheduler))
    }
}
