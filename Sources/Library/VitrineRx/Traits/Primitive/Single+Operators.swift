extension PrimitiveSequenceType where Trait == SingleTrait {
    /// Transforms the element.
    public func map<Result>(_ transform: @escaping (Element) throws -> Result) -> Single<Result> {
        Single(raw: asObservable().map(transform))
    }

    /// Transforms the element, and completes without one if that gives nil.
    public func compactMap<Result>(_ transform: @escaping (Element) throws -> Result?) -> Maybe<Result> {
        asMaybe().compactMap(transform)
    }

    /// Completes without the element unless it satisfies `predicate`.
    public func filter(_ predicate: @escaping (Element) throws -> Bool) -> Maybe<Element> {
        asMaybe().filter(predicate)
    }

    /// Carries on with the single that `selector` makes of the element.
    public func flatMap<Result>(_ selector: @escaping (Element) throws -> Single<Result>) -> Single<Result> {
        Single(raw: asObservable().flatMap(selector))
    }

    /// Carries on with the maybe that `selector` makes of the element.
    public func flatMapMaybe<Result>(_ selector: @escaping (Element) throws -> Maybe<Result>) -> Maybe<Result> {
        asMaybe().flatMap(selector)
    }

    /// Carries on with the completable that `selector` makes of the element.
    public func flatMapCompletable(_ selector: @escaping (Element) throws -> Completable) -> Completable {
        Completable(raw: asObservable().flatMap(selector))
    }

    /// The same outcome, as a maybe.
    public func asMaybe() -> Maybe<Element> { Maybe(raw: asObservable()) }

    /// The same outcome, without the element.
    public func asCompletable() -> Completable { Completable(raw: asObservable().ignoreElements()) }

    /// Runs closures as the outcome passes and as the subscription begins and ends.
    public func `do`(
        onSuccess: ((Element) throws -> Void)? = nil,
        afterSuccess: ((Element) throws -> Void)? = nil,
        onError: ((any Error) throws -> Void)? = nil,
        afterError: ((any Error) throws -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> Single<Element> {
        Single(
            raw: asObservable().do(
                onNext: onSuccess, afterNext: afterSuccess, onError: onError, afterError: afterError,
                onSubscribe: onSubscribe, onSubscribed: onSubscribed, onDispose: onDispose))
    }
}
