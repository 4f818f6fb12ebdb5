extension ObservableType {
    /// Sends the latest element of `second` for each element of this sequence, once `second` has sent one.
    public func withLatestFrom<Source: ObservableConvertibleType>(_ second: Source) -> Observable<Source.Element> {
        withLatestFrom(second) { $1 }
    }

    /// Combines each element with the latest of `second`, once that has sent one. `second` is subscribed first.
    public func withLatestFrom<Source: ObservableConvertibleType, Result>(
        _ second: Source, resultSelector: @escaping (Element, Source.Element) throws -> Result
    ) -> Observable<Result> {
        let (first, second) = (asObservable(), second.asObservable())
        return .producer { sink in
            var latest: Source.Element?
            let other = sink.consult(second) { latest = .some($0) }
            let main = sink.follow(first) { element in
                if let latest { sink.forward(.next(try resultSelector(element, latest))) }
            }
            return Disposables.create(main, other)
        }
    }

    /// Combines the latest elements of all `sources` whenever one sends, once each has.
    public static func combineLatest<Sources: Collection>(
        _ sources: Sources, resultSelector: @escaping ([Sources.Element.Element]) throws -> Element
    ) -> Observable<Element> where Sources.Element: ObservableType {
        guard !sources.isEmpty else { return .deferred { .just(try resultSelector([])) } }
        return Junction.join(.latest) { junction in
            let lanes = sources.map(junction.lane)
            return { try resultSelector(lanes.map { try $0.read() }) }
        }
    }

    /// Sends the latest elements of all `sources` whenever one sends, once each has.
    public static func combineLatest<Sources: Collection>(_ sources: Sources) -> Observable<[Element]>
    where Sources.Element: ObservableType, Sources.Element.Element == Element {
        Observable<[Element]>.combineLatest(sources) { $0 }
    }

    /// Combines the first elements of all `sources`, then the second ones, and so on.
    public static func zip<Sources: Collection>(
        _ sources: Sources, resultSelector: @escaping ([Sources.Element.Element]) throws -> Element
    ) -> Observable<Element> where Sources.Element: ObservableType {
        guard !sources.isEmpty else { return .empty() }
        return Junction.join(.zip) { junction in
            let lanes = sources.map(junction.lane)
            return { try resultSelector(lanes.map { try $0.read() }) }
        }
    }

    /// Sends the first elements of all `sources`, then the second ones, and so on.
    public static func zip<Sources: Collection>(_ sources: Sources) -> Observable<[Element]>
    where Sources.Element: ObservableType, Sources.Element.Element == Element {
        Observable<[Element]>.zip(sources) { $0 }
    }
}
