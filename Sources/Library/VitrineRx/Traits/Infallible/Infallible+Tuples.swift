extension Infallible {
    /// Combines the latest elements of two or more sources whenever one sends, once each has.
    public static func combineLatest<A, B, each More>(
        _ a: Infallible<A>, _ b: Infallible<B>, _ more: repeat Infallible<each More>,
        resultSelector: @escaping (A, B, repeat each More) -> Element
    ) -> Self {
        Self(Junction.join(.latest, a.source, b.source, repeat (each more).source, combine: resultSelector))
    }

    /// Combines the first elements of two or more sources, then the second ones, and so on.
    public static func zip<A, B, each More>(
        _ a: Infallible<A>, _ b: Infallible<B>, _ more: repeat Infallible<each More>,
        resultSelector: @escaping (A, B, repeat each More) -> Element
    ) -> Self {
        Self(Junction.join(.zip, a.source, b.source, repeat (each more).source, combine: resultSelector))
    }

    /// Sends the latest elements of all `sources` whenever one sends, once each has.
    public static func combineLatest(_ sources: some Collection<Self>) -> Infallible<[Element]> {
        .combineLatest(sources) { $0 }
    }

    /// Combines the latest elements of all `sources` whenever one sends, once each has.
    public static func combineLatest<Value>(
        _ sources: some Collection<Infallible<Value>>, resultSelector: @escaping ([Value]) -> Element
    ) -> Self {
        Self(.combineLatest(sources.map(\.source), resultSelector: resultSelector))
    }
}

// Fixing `Element` lets callers leave it out, as in `Infallible.zip(a, b)`.
extension Infallible where Element == Any {
    /// Sends the latest elements of two or more sources whenever one sends, once each has.
    public static func combineLatest<A, B, each More>(
        _ a: Infallible<A>, _ b: Infallible<B>, _ more: repeat Infallible<each More>
    ) -> Infallible<(A, B, repeat each More)> {
        .init(tuples(.latest, a.source, b.source, repeat (each more).source))
    }

    /// Sends the first elements of two or more sources, then the second ones, and so on.
    public static func zip<A, B, each More>(
        _ a: Infallible<A>, _ b: Infallible<B>, _ more: repeat Infallible<each More>
    ) -> Infallible<(A, B, repeat each More)> {
        .init(tuples(.zip, a.source, b.source, repeat (each more).source))
    }
}
