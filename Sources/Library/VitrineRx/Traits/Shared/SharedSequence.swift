/// How the observers of a `SharedSequence` share its source.
public protocol SharingStrategyProtocol {
    /// Shares `source`.
    static func share<Element>(_ source: Observable<Element>) -> Observable<Element>
}

/// Something that can be seen as a `Driver` or a `Signal`. Their operators are extensions of this protocol.
public protocol SharedSequenceConvertibleType: ObservableConvertibleType {
    /// How its observers share its source.
    associatedtype SharingStrategy: SharingStrategyProtocol

    /// The same sequence as a driver or a signal.
    func asSharedSequence() -> SharedSequence<SharingStrategy, Element>
}

extension SharedSequenceConvertibleType {
    /// The same sequence as a plain observable.
    public func asObservable() -> Observable<Element> { source }

    var source: Observable<Element> { asSharedSequence().source }
}

/// A sequence that cannot fail and whose observers share one subscription: a `Driver` or a `Signal`.
public struct SharedSequence<SharingStrategy: SharingStrategyProtocol, Element>: SharedSequenceConvertibleType {
    let source: Observable<Element>

    init(_ source: Observable<Element>) { self.source = SharingStrategy.share(source) }

    /// For a source that is shared already, or has no work to share.
    package init(raw source: Observable<Element>) { self.source = source }

    /// The same sequence as a plain observable.
    public func asObservable() -> Observable<Element> { source }

    /// This sequence.
    public func asSharedSequence() -> Self { self }

    /// Sends `element` and completes, at once.
    public static func just(_ element: Element) -> Self { Self(raw: .just(element)) }

    /// Completes at once.
    public static func empty() -> Self { Self(raw: .empty()) }

    /// Sends nothing and never ends.
    public static func never() -> Self { Self(raw: .never()) }

    /// Sends `elements` and completes.
    public static func of(_ elements: Element...) -> Self { from(elements) }

    /// Sends the elements of `sequence` and completes.
    public static func from(_ sequence: some Sequence<Element>) -> Self { Self(raw: .from(sequence)) }

    /// Sends the value of `optional`, if it has one, and completes.
    public static func from(optional: Element?) -> Self { Self(raw: .from(optional: optional)) }

    /// Calls `factory` when the first observer subscribes, and subscribes to what it returns.
    public static func deferred(_ factory: @escaping () -> Self) -> Self { Self(.deferred { factory().source }) }

    /// Sends the elements of all `sources` as they come, and completes when all have.
    public static func merge(_ sources: Self...) -> Self { merge(sources) }

    /// Sends the elements of all `sources` as they come, and completes when all have.
    public static func merge(_ sources: some Collection<Self>) -> Self { Self(.merge(sources.map(\.source))) }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: some Collection<Self>) -> Self { Self(.concat(sources.map(\.source))) }

    /// Sends the latest elements of all `sources` whenever one sends, once each has.
    public static func combineLatest(_ sources: some Collection<Self>) -> SharedSequence<SharingStrategy, [Element]> {
        .combineLatest(sources) { $0 }
    }

    /// Combines the latest elements of all `sources` whenever one sends, once each has.
    public static func combineLatest<Value>(
        _ sources: some Collection<SharedSequence<SharingStrategy, Value>>,
        resultSelector: @escaping ([Value]) -> Element
    ) -> Self {
        Self(.combineLatest(sources.map(\.source), resultSelector: resultSelector))
    }

    /// Sends the first elements of all `sources`, then the second ones, and so on.
    public static func zip(_ sources: some Collection<Self>) -> SharedSequence<SharingStrategy, [Element]> {
        .zip(sources) { $0 }
    }

    /// Combines the first elements of all `sources`, then the second ones, and so on.
    public static func zip<Value>(
        _ sources: some Collection<SharedSequence<SharingStrategy, Value>>,
        resultSelector: @escaping ([Value]) -> Element
    ) -> Self {
        Self(.zip(sources.map(\.source), resultSelector: resultSelector))
    }
}
