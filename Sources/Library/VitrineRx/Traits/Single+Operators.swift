extension Single {
    /// Transforms the element.
    public func map<Result>(_ transform: @escaping (Element) throws -> Result) -> Single<Result> {
        Single<Result>(raw: source.map(transform))
    }

    /// Carries on with the single that `selector` makes of the element.
    public func flatMap<Result>(_ selector: @escaping (Element) throws -> Single<Result>) -> Single<Result> {
        Single<Result>(raw: source.flatMap(selector))
    }

    /// Carries on after an error with the single that `handler` returns.
    public func `catch`(_ handler: @escaping (any Error) throws -> Single) -> Single {
        Single(raw: source.catch { try handler($0).source })
    }

    /// Succeeds with `element` in place of an error.
    public func catchAndReturn(_ element: Element) -> Single { Single(raw: source.catchAndReturn(element)) }

    /// Subscribes again after each error.
    public func retry() -> Single { Single(raw: source.retry()) }

    /// Subscribes again after an error, up to `maxAttemptCount` times in all.
    public func retry(_ maxAttemptCount: Int) -> Single { source.retry(maxAttemptCount).asSingle() }

    /// Hands the errors to `handler`, and subscribes again whenever the sequence it returns sends an element.
    public func retry(when handler: @escaping (Observable<any Error>) -> some ObservableType) -> Single {
        source.retry(when: handler).asSingle()
    }

    /// Runs closures as the outcome passes and as the subscription begins and ends.
    public func `do`(
        onSuccess: ((Element) throws -> Void)? = nil,
        afterSuccess: ((Element) throws -> Void)? = nil,
        onError: ((any Error) throws -> Void)? = nil,
        afterError: ((any Error) throws -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> Single {
        Single(
            raw: source.do(
                onNext: onSuccess, afterNext: afterSuccess, onError: onError, afterError: afterError,
                onSubscribe: onSubscribe, onSubscribed: onSubscribed, onDispose: onDispose))
    }

    /// Shifts success by `dueTime`. An error passes at once.
    public func delay(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Single {
        Single(raw: source.delay(dueTime, scheduler: scheduler))
    }

    /// Subscribes after `dueTime`.
    public func delaySubscription(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Single {
        Single(raw: source.delaySubscription(dueTime, scheduler: scheduler))
    }

    /// Fails with `RxError.timeout` when `dueTime` passes without an outcome.
    public func timeout(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Single {
        Single(raw: source.timeout(dueTime, scheduler: scheduler))
    }

    /// Passes the outcome on in a later turn of `scheduler`.
    public func observe(on scheduler: SchedulerType) -> Single { Single(raw: source.observe(on: scheduler)) }

    /// Subscribes in a later turn of `scheduler`.
    public func subscribe(on scheduler: SchedulerType) -> Single { Single(raw: source.subscribe(on: scheduler)) }
}
