extension ObservableType {
    /// Sends the elements of all `sources` as they come, and completes when all have.
    public static func merge(_ sources: Observable<Element>...) -> Observable<Element> { merge(sources) }

    /// Sends the elements of all `sources` as they come, and completes when all have.
    public static func merge(_ sources: some Collection<Observable<Element>>) -> Observable<Element> {
        .producer { sink in
            let merger = Merger(sink)
            for source in sources { merger.add(source) }
            merger.close()
            return merger.subscriptions
        }
    }

    /// Makes a sequence of each element, and sends the elements of all of them as they come.
    public func flatMap<Source: ObservableConvertibleType>(
        _ selector: @escaping (Element) throws -> Source
    ) -> Observable<Source.Element> {
        merging { element, merger in merger.add(try selector(element).asObservable()) }
    }

    /// Like `flatMap`, but drops the elements that come while an earlier one's sequence is running.
    public func flatMapFirst<Source: ObservableConvertibleType>(
        _ selector: @escaping (Element) throws -> Source
    ) -> Observable<Source.Element> {
        merging { element, merger in
            if merger.running == 0 { merger.add(try selector(element).asObservable()) }
        }
    }

    /// Like `flatMap`, but disposes each element's sequence before it subscribes to the next one's.
    public func flatMapLatest<Source: ObservableConvertibleType>(
        _ selector: @escaping (Element) throws -> Source
    ) -> Observable<Source.Element> {
        let source = asObservable()
        return .attaching { downstream, trampoline in
            let trampoline = trampoline ?? Trampoline()
            trampoline.run { source.attach(SwitchStage(downstream, trampoline, selector), trampoline) }
        }
    }

    fileprivate func merging<Result>(limit: Int = .max, _ add: @escaping (Element, Merger<Result>) throws -> Void)
        -> Observable<Result>
    {
        let source = asObservable()
        return .producer { sink in
            let merger = Merger(sink, limit: limit)
            let outer = sink.consult(source, onCompleted: merger.close) { try add($0, merger) }
            return Disposables.create(outer, merger.subscriptions)
        }
    }
}

extension ObservableType where Element: ObservableConvertibleType {
    /// Sends the elements of all inner sequences as they come.
    public func merge() -> Observable<Element.Element> { flatMap { $0 } }

    /// Like `merge()`, but an inner sequence waits while `maxConcurrent` others are running.
    public func merge(maxConcurrent: Int) -> Observable<Element.Element> {
        guard maxConcurrent > 1 else { return concat() }
        return merging(limit: maxConcurrent) { element, merger in merger.add(element.asObservable()) }
    }

    /// Sends the elements of the latest inner sequence only.
    public func switchLatest() -> Observable<Element.Element> { flatMapLatest { $0 } }
}

/// Runs any number of sequences into one sink, which completes once they all have and no more can come.
private final class Merger<Element> {
    let subscriptions = CompositeDisposable()
    private(set) var running = 0
    private let sink: Sink<Element>
    private let limit: Int
    private var waiting = Queue<Observable<Element>>()
    private var isAdmitting = false
    private var isClosed = false

    init(_ sink: Sink<Element>, limit: Int = .max) {
        self.sink = sink
        self.limit = limit
    }

    func add(_ source: Observable<Element>) {
        if running < limit && waiting.isEmpty { run(source) } else { waiting.append(source) }
    }

    private func run(_ source: Observable<Element>) {
        let subscription = SingleAssignmentDisposable()
        guard let key = subscriptions.insert(subscription) else { return }
        running += 1
        subscription.setDisposable(
            sink.subscribe(to: source) { [self] event in
                guard event.isCompleted else { return sink.forward(event) }
                subscriptions.remove(for: key)
                running -= 1
                admitWaiting()
                completeIfDone()
            })
    }

    /// It loops rather than recurses, so any number may complete synchronously.
    private func admitWaiting() {
        guard !isAdmitting else { return }
        isAdmitting = true
        while running < limit, let source = waiting.popFirst() { run(source) }
        isAdmitting = false
    }

    func close() {
        isClosed = true
        completeIfDone()
    }

    private func completeIfDone() {
        if isClosed && running == 0 && waiting.isEmpty { sink.forward(.completed) }
    }
}
