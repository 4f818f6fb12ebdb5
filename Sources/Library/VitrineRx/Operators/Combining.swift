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

    /// Whenever `sampler` sends or completes, sends the latest element since the last time, or else `defaultValue`.
    public func sample(_ sampler: some ObservableType, defaultValue: Element? = nil) -> Observable<Element> {
        let (source, sampler) = (asObservable(), sampler.asObservable())
        return .producer { sink in
            var latest: Element?
            var isSpent = false
            let main = sink.consult(source, onCompleted: { isSpent = true }, onNext: { latest = .some($0) })
            let ticks = sink.subscribe(to: sampler) { event in
                if let error = event.error { return sink.end(error) }
                if let element = latest.take() ?? defaultValue { sink.send(element) }
                if isSpent { sink.end() }
            }
            return Disposables.create(main, ticks)
        }
    }

    /// Follows whichever of this sequence and `other` has an event first, and lets go of the other.
    public func amb<Other: ObservableType>(_ other: Other) -> Observable<Element> where Other.Element == Element {
        Observable.amb([asObservable(), other.asObservable()])
    }

    /// Follows whichever of `sources` has an event first, and lets go of the others.
    public static func amb(_ sources: some Sequence<Observable<Element>>) -> Observable<Element> {
        let sources = Array(sources)
        return .producer { sink in
            let entries = sources.map { _ in SingleAssignmentDisposable() }
            var winner: Int?
            for (index, source) in sources.enumerated() {
                entries[index].setDisposable(
                    sink.subscribe(to: source) { event in
                        if winner == nil {
                            winner = index
                            for loser in entries.indices where loser != index { entries[loser].dispose() }
                        }
                        if winner == index { sink.forward(event) }
                    })
            }
            return Disposables.create(entries)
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
        return Junction.join(.zipOfCollection) { junction in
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
