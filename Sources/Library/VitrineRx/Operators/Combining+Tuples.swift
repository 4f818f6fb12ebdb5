extension ObservableType {
    /// Combines the latest elements of two sources whenever one sends, once each has.
    public static func combineLatest<A: ObservableType, B: ObservableType>(
        _ a: A, _ b: B, resultSelector: @escaping (A.Element, B.Element) throws -> Element
    ) -> Observable<Element> {
        Junction.join(.latest) { junction in
            let (a, b) = (junction.lane(a), junction.lane(b))
            return { try resultSelector(a.read(), b.read()) }
        }
    }

    /// Combines the latest elements of three sources whenever one sends, once each has.
    public static func combineLatest<A: ObservableType, B: ObservableType, C: ObservableType>(
        _ a: A, _ b: B, _ c: C, resultSelector: @escaping (A.Element, B.Element, C.Element) throws -> Element
    ) -> Observable<Element> {
        Junction.join(.latest) { junction in
            let (a, b, c) = (junction.lane(a), junction.lane(b), junction.lane(c))
            return { try resultSelector(a.read(), b.read(), c.read()) }
        }
    }

    /// Combines the latest elements of four sources whenever one sends, once each has.
    public static func combineLatest<A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType>(
        _ a: A, _ b: B, _ c: C, _ d: D,
        resultSelector: @escaping (A.Element, B.Element, C.Element, D.Element) throws -> Element
    ) -> Observable<Element> {
        Junction.join(.latest) { junction in
            let (a, b, c, d) = (junction.lane(a), junction.lane(b), junction.lane(c), junction.lane(d))
            return { try resultSelector(a.read(), b.read(), c.read(), d.read()) }
        }
    }

    /// Combines the first elements of two sources, then the second ones, and so on.
    public static func zip<A: ObservableType, B: ObservableType>(
        _ a: A, _ b: B, resultSelector: @escaping (A.Element, B.Element) throws -> Element
    ) -> Observable<Element> {
        Junction.join(.zip) { junction in
            let (a, b) = (junction.lane(a), junction.lane(b))
            return { try resultSelector(a.read(), b.read()) }
        }
    }

    /// Combines the first elements of three sources, then the second ones, and so on.
    public static func zip<A: ObservableType, B: ObservableType, C: ObservableType>(
        _ a: A, _ b: B, _ c: C, resultSelector: @escaping (A.Element, B.Element, C.Element) throws -> Element
    ) -> Observable<Element> {
        Junction.join(.zip) { junction in
            let (a, b, c) = (junction.lane(a), junction.lane(b), junction.lane(c))
            return { try resultSelector(a.read(), b.read(), c.read()) }
        }
    }

    /// Combines the first elements of four sources, then the second ones, and so on.
    public static func zip<A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType>(
        _ a: A, _ b: B, _ c: C, _ d: D,
        resultSelector: @escaping (A.Element, B.Element, C.Element, D.Element) throws -> Element
    ) -> Observable<Element> {
        Junction.join(.zip) { junction in
            let (a, b, c, d) = (junction.lane(a), junction.lane(b), junction.lane(c), junction.lane(d))
            return { try resultSelector(a.read(), b.read(), c.read(), d.read()) }
        }
    }

    /// Combines the latest elements of five or more sources whenever one sends, once each has.
    public static func combineLatest<
        A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType, E: ObservableType,
        each More: ObservableType
    >(
        _ a: A, _ b: B, _ c: C, _ d: D, _ e: E, _ more: repeat each More,
        resultSelector:
            @escaping (A.Element, B.Element, C.Element, D.Element, E.Element, repeat (each More).Element) throws ->
            Element
    ) -> Observable<Element> {
        Junction.join(
            .latest, a.asObservable(), b.asObservable(), c.asObservable(), d.asObservable(), e.asObservable(),
            repeat (each more).asObservable(), combine: resultSelector)
    }

    /// Combines the first elements of five or more sources, then the second ones, and so on.
    public static func zip<
        A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType, E: ObservableType,
        each More: ObservableType
    >(
        _ a: A, _ b: B, _ c: C, _ d: D, _ e: E, _ more: repeat each More,
        resultSelector:
            @escaping (A.Element, B.Element, C.Element, D.Element, E.Element, repeat (each More).Element) throws ->
            Element
    ) -> Observable<Element> {
        Junction.join(
            .zip, a.asObservable(), b.asObservable(), c.asObservable(), d.asObservable(), e.asObservable(),
            repeat (each more).asObservable(), combine: resultSelector)
    }
}

// Fixing `Element` lets callers leave it out, as in `Observable.zip(a, b)`.
extension ObservableType where Element == Any {
    /// Sends the latest elements of two sources whenever one sends, once each has.
    public static func combineLatest<A: ObservableType, B: ObservableType>(
        _ a: A, _ b: B
    ) -> Observable<(A.Element, B.Element)> {
        .combineLatest(a, b) { ($0, $1) }
    }

    /// Sends the latest elements of three sources whenever one sends, once each has.
    public static func combineLatest<A: ObservableType, B: ObservableType, C: ObservableType>(
        _ a: A, _ b: B, _ c: C
    ) -> Observable<(A.Element, B.Element, C.Element)> {
        .combineLatest(a, b, c) { ($0, $1, $2) }
    }

    /// Sends the latest elements of four sources whenever one sends, once each has.
    public static func combineLatest<A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType>(
        _ a: A, _ b: B, _ c: C, _ d: D
    ) -> Observable<(A.Element, B.Element, C.Element, D.Element)> {
        .combineLatest(a, b, c, d) { ($0, $1, $2, $3) }
    }

    /// Sends the first elements of two sources, then the second ones, and so on.
    public static func zip<A: ObservableType, B: ObservableType>(
        _ a: A, _ b: B
    ) -> Observable<(A.Element, B.Element)> {
        .zip(a, b) { ($0, $1) }
    }

    /// Sends the first elements of three sources, then the second ones, and so on.
    public static func zip<A: ObservableType, B: ObservableType, C: ObservableType>(
        _ a: A, _ b: B, _ c: C
    ) -> Observable<(A.Element, B.Element, C.Element)> {
        .zip(a, b, c) { ($0, $1, $2) }
    }

    /// Sends the first elements of four sources, then the second ones, and so on.
    public static func zip<A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType>(
        _ a: A, _ b: B, _ c: C, _ d: D
    ) -> Observable<(A.Element, B.Element, C.Element, D.Element)> {
        .zip(a, b, c, d) { ($0, $1, $2, $3) }
    }

    /// Sends the latest elements of five or more sources whenever one sends, once each has.
    public static func combineLatest<
        A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType, E: ObservableType,
        each More: ObservableType
    >(
        _ a: A, _ b: B, _ c: C, _ d: D, _ e: E, _ more: repeat each More
    ) -> Observable<(A.Element, B.Element, C.Element, D.Element, E.Element, repeat (each More).Element)> {
        tuples(
            .latest, a.asObservable(), b.asObservable(), c.asObservable(), d.asObservable(), e.asObservable(),
            repeat (each more).asObservable())
    }

    /// Sends the first elements of five or more sources, then the second ones, and so on.
    public static func zip<
        A: ObservableType, B: ObservableType, C: ObservableType, D: ObservableType, E: ObservableType,
        each More: ObservableType
    >(
        _ a: A, _ b: B, _ c: C, _ d: D, _ e: E, _ more: repeat each More
    ) -> Observable<(A.Element, B.Element, C.Element, D.Element, E.Element, repeat (each More).Element)> {
        tuples(
            .zip, a.asObservable(), b.asObservable(), c.asObservable(), d.asObservable(), e.asObservable(),
            repeat (each more).asObservable())
    }
}
