extension Maybe {
    /// Combines the elements of two or more maybes, if each has one.
    public static func zip<A, B, each More>(
        _ a: Maybe<A>, _ b: Maybe<B>, _ more: repeat Maybe<each More>,
        resultSelector: @escaping (A, B, repeat each More) throws -> Element
    ) -> Self {
        Self(raw: Junction.join(.zip, a.source, b.source, repeat (each more).source, combine: resultSelector))
    }
}

// Fixing `Element` lets callers leave it out, as in `Maybe.zip(a, b)`.
extension Maybe where Element == Any {
    /// Sends the elements of two or more maybes, if each has one.
    public static func zip<A, B, each More>(
        _ a: Maybe<A>, _ b: Maybe<B>, _ more: repeat Maybe<each More>
    ) -> Maybe<(A, B, repeat each More)> {
        .init(raw: tuples(.zip, a.source, b.source, repeat (each more).source))
    }
}
