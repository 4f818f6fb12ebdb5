extension SharedSequence {
    /// Combines the latest elements of two sources whenever one sends, once each has.
    public static func combineLatest<A, B>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        resultSelector: @escaping (A, B) -> Element
    ) -> Self {
        Self(.combineLatest(a.source, b.source, resultSelector: resultSelector))
    }

    /// Combines the latest elements of three sources whenever one sends, once each has.
    public static func combineLatest<A, B, C>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, resultSelector: @escaping (A, B, C) -> Element
    ) -> Self {
        Self(.combineLatest(a.source, b.source, c.source, resultSelector: resultSelector))
    }

    /// Combines the latest elements of four sources whenever one sends, once each has.
    public static func combineLatest<A, B, C, D>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>,
        resultSelector: @escaping (A, B, C, D) -> Element
    ) -> Self {
        Self(.combineLatest(a.source, b.source, c.source, d.source, resultSelector: resultSelector))
    }

    /// Combines the first elements of two sources, then the second ones, and so on.
    public static func zip<A, B>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        resultSelector: @escaping (A, B) -> Element
    ) -> Self {
        Self(.zip(a.source, b.source, resultSelector: resultSelector))
    }

    /// Combines the first elements of three sources, then the second ones, and so on.
    public static func zip<A, B, C>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, resultSelector: @escaping (A, B, C) -> Element
    ) -> Self {
        Self(.zip(a.source, b.source, c.source, resultSelector: resultSelector))
    }

    /// Combines the first elements of four sources, then the second ones, and so on.
    public static func zip<A, B, C, D>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>,
        resultSelector: @escaping (A, B, C, D) -> Element
    ) -> Self {
        Self(.zip(a.source, b.source, c.source, d.source, resultSelector: resultSelector))
    }

    /// Combines the latest elements of five or more sources whenever one sends, once each has.
    public static func combineLatest<A, B, C, D, E, each More>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>,
        _ e: SharedSequence<SharingStrategy, E>, _ more: repeat SharedSequence<SharingStrategy, each More>,
        resultSelector: @escaping (A, B, C, D, E, repeat each More) -> Element
    ) -> Self {
        Self(
            Junction.join(
                .latest, a.source, b.source, c.source, d.source, e.source, repeat (each more).source,
                combine: resultSelector))
    }

    /// Combines the first elements of five or more sources, then the second ones, and so on.
    public static func zip<A, B, C, D, E, each More>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>,
        _ e: SharedSequence<SharingStrategy, E>, _ more: repeat SharedSequence<SharingStrategy, each More>,
        resultSelector: @escaping (A, B, C, D, E, repeat each More) -> Element
    ) -> Self {
        Self(
            Junction.join(
                .zip, a.source, b.source, c.source, d.source, e.source, repeat (each more).source,
                combine: resultSelector))
    }
}

// Fixing `Element` lets callers leave it out, as in `Driver.zip(a, b)`.
extension SharedSequence where Element == Any {
    /// Sends the latest elements of two sources whenever one sends, once each has.
    public static func combineLatest<A, B>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>
    ) -> SharedSequence<SharingStrategy, (A, B)> {
        .combineLatest(a, b) { ($0, $1) }
    }

    /// Sends the latest elements of three sources whenever one sends, once each has.
    public static func combineLatest<A, B, C>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>
    ) -> SharedSequence<SharingStrategy, (A, B, C)> {
        .combineLatest(a, b, c) { ($0, $1, $2) }
    }

    /// Sends the latest elements of four sources whenever one sends, once each has.
    public static func combineLatest<A, B, C, D>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>
    ) -> SharedSequence<SharingStrategy, (A, B, C, D)> {
        .combineLatest(a, b, c, d) { ($0, $1, $2, $3) }
    }

    /// Sends the first elements of two sources, then the second ones, and so on.
    public static func zip<A, B>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>
    ) -> SharedSequence<SharingStrategy, (A, B)> {
        .zip(a, b) { ($0, $1) }
    }

    /// Sends the first elements of three sources, then the second ones, and so on.
    public static func zip<A, B, C>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>
    ) -> SharedSequence<SharingStrategy, (A, B, C)> {
        .zip(a, b, c) { ($0, $1, $2) }
    }

    /// Sends the first elements of four sources, then the second ones, and so on.
    public static func zip<A, B, C, D>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>
    ) -> SharedSequence<SharingStrategy, (A, B, C, D)> {
        .zip(a, b, c, d) { ($0, $1, $2, $3) }
    }

    /// Sends the latest elements of five or more sources whenever one sends, once each has.
    public static func combineLatest<A, B, C, D, E, each More>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>,
        _ e: SharedSequence<SharingStrategy, E>, _ more: repeat SharedSequence<SharingStrategy, each More>
    ) -> SharedSequence<SharingStrategy, (A, B, C, D, E, repeat each More)> {
        .init(tuples(.latest, a.source, b.source, c.source, d.source, e.source, repeat (each more).source))
    }

    /// Sends the first elements of five or more sources, then the second ones, and so on.
    public static func zip<A, B, C, D, E, each More>(
        _ a: SharedSequence<SharingStrategy, A>, _ b: SharedSequence<SharingStrategy, B>,
        _ c: SharedSequence<SharingStrategy, C>, _ d: SharedSequence<SharingStrategy, D>,
        _ e: SharedSequence<SharingStrategy, E>, _ more: repeat SharedSequence<SharingStrategy, each More>
    ) -> SharedSequence<SharingStrategy, (A, B, C, D, E, repeat each More)> {
        .init(tuples(.zip, a.source, b.source, c.source, d.source, e.source, repeat (each more).source))
    }
}
