extension ObservableType {
    /// Transforms each element.
    public func map<Result>(_ transform: @escaping (Element) throws -> Result) -> Observable<Result> {
        let source = asObservable()
        return .attaching { source.attach(MapStage($0, transform), $1) }
    }

    /// Transforms each element, and drops those that become nil.
    public func compactMap<Result>(_ transform: @escaping (Element) throws -> Result?) -> Observable<Result> {
        let source = asObservable()
        return .attaching { source.attach(CompactMapStage($0, transform), $1) }
    }

    /// Folds each element into a running result, and sends every such result.
    public func scan<Result>(
        _ seed: Result, accumulator: @escaping (Result, Element) throws -> Result
    ) -> Observable<Result> {
        let source = asObservable()
        return .producer { sink in
            var result = seed
            return sink.follow(source) { element in
                result = try accumulator(result, element)
                sink.forward(.next(result))
            }
        }
    }

    /// Lets each element change a running result, and sends every such result.
    public func scan<Result>(
        into seed: Result, accumulator: @escaping (inout Result, Element) throws -> Void
    ) -> Observable<Result> {
        scan(seed) { result, element in
            // A copy, since an accumulator that re-enters must not meet a variable that is being changed.
            var result = result
            try accumulator(&result, element)
            return result
        }
    }

    /// Folds all elements into one result, which is sent on completion.
    public func reduce<Result>(
        _ seed: Result, accumulator: @escaping (Result, Element) throws -> Result
    ) -> Observable<Result> {
        scan(seed, accumulator: accumulator).fold(into: seed) { $0 = $1 }
    }

    /// Folds all elements into one result, which is transformed and sent on completion.
    public func reduce<Partial, Result>(
        _ seed: Partial, accumulator: @escaping (Partial, Element) throws -> Partial,
        mapResult: @escaping (Partial) throws -> Result
    ) -> Observable<Result> {
        reduce(seed, accumulator: accumulator).map(mapResult)
    }

    /// Gathers all elements into an array, which is sent on completion.
    public func toArray() -> Single<[Element]> {
        Single(raw: fold(into: []) { $0.append($1) })
    }

    /// Pairs each element with its position, counted from zero.
    public func enumerated() -> Observable<(index: Int, element: Element)> {
        let source = asObservable()
        return .producer { sink in
            var index = -1
            return sink.follow(source) { element in
                index += 1
                sink.forward(.next((index, element)))
            }
        }
    }

    /// Pairs each element with `object`, which is held weakly. Completes at the first element after it has gone.
    public func withUnretained<Object: AnyObject>(_ object: Object) -> Observable<(Object, Element)> {
        withUnretained(object) { ($0, $1) }
    }

    /// Combines each element with `object`, which is held weakly. Completes at the first element after it has gone.
    public func withUnretained<Object: AnyObject, Result>(
        _ object: Object, resultSelector: @escaping (Object, Element) -> Result
    ) -> Observable<Result> {
        let source = asObservable()
        return .producer { [weak object] sink in
            sink.follow(source) { [weak object] element in
                sink.forward(object.map { .next(resultSelector($0, element)) } ?? .completed)
            }
        }
    }

    /// Sends each event as an element, the ending too, and then completes. It never fails.
    public func materialize() -> Observable<Event<Element>> {
        let source = asObservable()
        return .producer { sink in
            sink.subscribe(to: source) { event in
                sink.forward(.next(event))
                if event.isStopEvent { sink.forward(.completed) }
            }
        }
    }

    /// Undoes `materialize()`.
    public func dematerialize() -> Observable<Element.Element> where Element: EventConvertible {
        let source = asObservable()
        return .producer { sink in sink.follow(source) { sink.forward($0.event) } }
    }

    func fold<Result>(into seed: Result, _ add: @escaping (inout Result, Element) throws -> Void) -> Observable<Result>
    {
        let source = asObservable()
        return .producer { sink in
            var result = seed
            return sink.subscribe(to: source) { event in
                switch event {
                case .next(let element): sink.attempt { try add(&result, element) }
                case .error(let error): sink.forward(.error(error))
                case .completed: sink.finish(with: result)
                }
            }
        }
    }
}
