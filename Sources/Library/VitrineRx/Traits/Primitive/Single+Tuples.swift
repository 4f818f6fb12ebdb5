extension Single {
    /// Combines the elements of two singles once each has succeeded.
    public static func zip<A, B>(
        _ a: Single<A>, _ b: Single<B>, resultSelector: @escaping (A, B) throws -> Element
    ) -> Self {
        Self(raw: .zip(a.source, b.source, resultSelector: resultSelector))
    }

    /// Combines the elements of three singles once each has succeeded.
    public static func zip<A, B, C>(
        _ a: Single<A>, _ b: Single<B>, _ c: Single<C>, resultSelector: @escaping (A, B, C) throws -> Element
    ) -> Self {
        Self(raw: .zip(a.source, b.source, c.source, resultSelector: resultSelector))
    }

    /// Combines the elements of four singles once each has succeeded.
    public static func zip<A, B, C, D>(
        _ a: Single<A>, _ b: Single<B>, _ c: Single<C>, _ d: Single<D>,
        resultSelector: @escaping (A, B, C, D) throws -> Element
    ) -> Self {
        Self(raw: .zip(a.source, b.source, c.source, d.source, resultSelector: resultSelector))
    }

    /// Combines the elements of five or more singles once each has succeeded.
    public static func zip<A, B, C, D, E, each More>(
        _ a: Single<A>, _ b: Single<B>, _ c: Single<C>, _ d: Single<D>, _ e: Single<E>,
        _ more: repeat Single<each More>,
        resultSelector: @escaping (A, B, C, D, E, repeat each More) throws -> Element
    ) -> Self {
        Self(
            raw: Junction.join(
                .zip, a.source, b.source, c.source, d.source, e.source, repeat (each more).source,
                combine: resultSelector))
    }
}

// Fixing `Element` lets callers leave it out, as in `Single.zip(a, b)`.
extension Single where Element == Any {
    /// Sends the elements of two singles once each has succeeded.
    public static func zip<A, B>(
        _ a: Single<A>, _ b: Single<B>
    ) -> Single<(A, B)> {
        .zip(a, b) { ($0, $1) }
    }

    /// Sends the elements of three singles once each has succeeded.
    public static func zip<A, B, C>(
        _ a: Single<A>, _ b: Single<B>, _ c: Single<C>
    ) -> Single<(A, B, C)> {
        .zip(a, b, c) { ($0, $1, $2) }
    }

    /// Sends the elements of four singles once each has succeeded.
    public static func zip<A, B, C, D>(
        _ a: Single<A>, _ b: Single<B>, _ c: Single<C>, _ d: Single<D>
    ) -> Single<(A, B, C, D)> {
        .zip(a, b, c, d) { ($0, $1, $2, $3) }
    }

    /// Sends the elements of five or more singles once each has succeeded.
    public static func zip<A, B, C, D, E, each More>(
        _ a: Single<A>, _ b: Single<B>, _ c: Single<C>, _ d: Single<D>, _ e: Single<E>, _ more: repeat Single<each More>
    ) -> Single<(A, B, C, D, E, repeat each More)> {
        .init(raw: tuples(.zip, a.source, b.source, c.source, d.source, e.source, repeat (each more).source))
    }
}
