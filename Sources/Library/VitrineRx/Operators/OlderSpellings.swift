// The names of RxSwift 4 and 5, so that view models written for those compile unchanged.

extension ObservableType {
    /// `observe(on:)`.
    public func observeOn(_ scheduler: SchedulerType) -> Observable<Element> { observe(on: scheduler) }

    /// `subscribe(on:)`.
    public func subscribeOn(_ scheduler: SchedulerType) -> Observable<Element> { subscribe(on: scheduler) }

    /// `catch(_:)`.
    public func catchError(_ handler: @escaping (any Error) throws -> Observable<Element>) -> Observable<Element> {
        self.catch(handler)
    }

    /// `catch(sequence:)`.
    public static func catchError(_ sequence: some Sequence<Observable<Element>>) -> Observable<Element> {
        Self.catch(sequence: sequence)
    }

    /// `catchAndReturn(_:)`.
    public func catchErrorJustReturn(_ element: Element) -> Observable<Element> { catchAndReturn(element) }

    /// `retry(when:)`.
    public func retryWhen<Failure: Error>(_ handler: @escaping (Observable<Failure>) -> some ObservableType)
        -> Observable<Element>
    {
        retry(when: handler)
    }

    /// `retry(when:)`.
    public func retryWhen(_ handler: @escaping (Observable<any Error>) -> some ObservableType) -> Observable<Element> {
        retry(when: handler)
    }

    /// `take(for:scheduler:)`.
    public func take(_ duration: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        take(for: duration, scheduler: scheduler)
    }

    /// `take(until:)`.
    public func takeUntil(_ other: some ObservableType) -> Observable<Element> { take(until: other) }

    /// `take(until:behavior:)`.
    public func takeUntil(_ behavior: TakeBehavior, predicate: @escaping (Element) throws -> Bool) -> Observable<
        Element
    > {
        take(until: predicate, behavior: behavior)
    }

    /// `take(while:)`.
    public func takeWhile(_ predicate: @escaping (Element) throws -> Bool) -> Observable<Element> {
        take(while: predicate)
    }

    /// `skip(until:)`.
    public func skipUntil(_ other: some ObservableType) -> Observable<Element> { skip(until: other) }

    /// `skip(while:)`.
    public func skipWhile(_ predicate: @escaping (Element) throws -> Bool) -> Observable<Element> {
        skip(while: predicate)
    }

    /// `element(at:)`.
    public func elementAt(_ index: Int) -> Observable<Element> { element(at: index) }
}

extension PrimitiveSequenceType {
    /// `observe(on:)`.
    public func observeOn(_ scheduler: SchedulerType) -> Self { observe(on: scheduler) }

    /// `subscribe(on:)`.
    public func subscribeOn(_ scheduler: SchedulerType) -> Self { subscribe(on: scheduler) }

    /// `catch(_:)`.
    public func catchError(_ handler: @escaping (any Error) throws -> Self) -> Self { self.catch(handler) }

    /// `catchAndReturn(_:)`.
    public func catchErrorJustReturn(_ element: Element) -> Self { catchAndReturn(element) }

    /// `retry(when:)`.
    public func retryWhen(_ handler: @escaping (Observable<any Error>) -> some ObservableType) -> Self {
        retry(when: handler)
    }
}

extension Single {
    /// `subscribe(onSuccess:onFailure:onDisposed:)`.
    @_disfavoredOverload
    public func subscribe(
        onSuccess: ((Element) -> Void)? = nil, onError: @escaping (any Error) -> Void, onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        subscribe(onSuccess: onSuccess, onFailure: onError, onDisposed: onDisposed)
    }
}

extension Result where Failure == any Error {
    /// `failure`, as a `Single` was once told of one.
    public static func error(_ error: Failure) -> Self { .failure(error) }
}
