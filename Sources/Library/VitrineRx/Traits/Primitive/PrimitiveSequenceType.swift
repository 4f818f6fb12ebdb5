/// A sequence of at most one element: a `Single`, a `Maybe` or a `Completable`.
public protocol PrimitiveSequenceType: ObservableConvertibleType {
    /// Which of the three it is.
    associatedtype Trait

    /// Wraps a sequence that is known to keep to the trait's rule.
    init(raw source: Observable<Element>)
}

/// Lets `extension PrimitiveSequence where Trait == SingleTrait` read as it does in RxSwift.
public typealias PrimitiveSequence = PrimitiveSequenceType

/// Marks a `Single`.
public enum SingleTrait {}

/// Marks a `Maybe`.
public enum MaybeTrait {}

/// Marks a `Completable`.
public enum CompletableTrait {}

extension PrimitiveSequenceType {
    /// This sequence.
    public var primitiveSequence: Self { self }

    /// Calls `factory` for each subscription, and subscribes to what it returns.
    public static func deferred(_ factory: @escaping () throws -> Self) -> Self {
        Self(raw: .deferred { try factory().asObservable() })
    }

    /// Makes a resource for each subscription, which is disposed when that ends, and a sequence that uses it.
    public static func using<Resource: Disposable>(
        _ resourceFactory: @escaping () throws -> Resource,
        primitiveSequenceFactory: @escaping (Resource) throws -> Self
    ) -> Self {
        Self(raw: .using(resourceFactory) { try primitiveSequenceFactory($0).asObservable() })
    }

    /// Fails at once.
    public static func error(_ error: any Error) -> Self { Self(raw: .error(error)) }

    /// Never ends.
    public static func never() -> Self { Self(raw: .never()) }

    /// Succeeds with zero after `dueTime`.
    public static func timer(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Self
    where Element: FixedWidthInteger {
        Self(raw: .timer(dueTime, scheduler: scheduler))
    }

    /// Carries on after an error with the sequence that `handler` returns.
    public func `catch`(_ handler: @escaping (any Error) throws -> Self) -> Self {
        Self(raw: asObservable().catch { try handler($0).asObservable() })
    }

    /// Succeeds with `element` in place of an error.
    public func catchAndReturn(_ element: Element) -> Self { Self(raw: asObservable().catchAndReturn(element)) }

    /// Subscribes again after each error.
    public func retry() -> Self { Self(raw: asObservable().retry()) }

    /// Subscribes again after an error, up to `maxAttemptCount` times in all.
    public func retry(_ maxAttemptCount: Int) -> Self { Self(mayBeEmpty: asObservable().retry(maxAttemptCount)) }

    /// Hands the errors to `handler`, and subscribes again whenever the sequence it returns sends an element.
    /// An error of another type than `Failure` is not retried.
    public func retry<Failure: Error>(when handler: @escaping (Observable<Failure>) -> some ObservableType) -> Self {
        Self(mayBeEmpty: asObservable().retry(when: handler))
    }

    /// Hands the errors to `handler`, and subscribes again whenever the sequence it returns sends an element.
    public func retry(when handler: @escaping (Observable<any Error>) -> some ObservableType) -> Self {
        Self(mayBeEmpty: asObservable().retry(when: handler))
    }

    /// Shifts the outcome by `dueTime`. An error passes at once.
    public func delay(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Self {
        Self(raw: asObservable().delay(dueTime, scheduler: scheduler))
    }

    /// Subscribes after `dueTime`.
    public func delaySubscription(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Self {
        Self(raw: asObservable().delaySubscription(dueTime, scheduler: scheduler))
    }

    /// Fails with `RxError.timeout` when `dueTime` passes without an outcome.
    public func timeout(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Self {
        Self(raw: asObservable().timeout(dueTime, scheduler: scheduler))
    }

    /// Switches to `other` when `dueTime` passes without an outcome.
    public func timeout(_ dueTime: RxTimeInterval, other: Self, scheduler: SchedulerType) -> Self {
        Self(raw: asObservable().timeout(dueTime, other: other, scheduler: scheduler))
    }

    /// Passes the outcome on in a later turn of `scheduler`.
    public func observe(on scheduler: SchedulerType) -> Self { Self(raw: asObservable().observe(on: scheduler)) }

    /// Subscribes in a later turn of `scheduler`.
    public func subscribe(on scheduler: SchedulerType) -> Self { Self(raw: asObservable().subscribe(on: scheduler)) }

    /// A `Single` that gives up without an element has to fail, or its observer would wait for ever.
    private init(mayBeEmpty source: Observable<Element>) {
        self.init(raw: Trait.self == SingleTrait.self ? source.asSingle().source : source)
    }
}
