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
        return .producer { sink in
            let switcher = Switcher(sink)
            let outer = sink.consult(source, onCompleted: switcher.close) {
                switcher.switch(to: try selector($0).asObservable())
            }
            return Disposables.create(outer, switcher.subscription)
        }
    }

    private func merging<Result>(_ add: @escaping (Element, Merger<Result>) throws -> Void) -> Observable<Result> {
        let source = asObservable()
        return .producer { sink in
            let merger = Merger(sink)
            let outer = sink.consult(source, onCompleted: merger.close) { try add($0, merger) }
            return Disposables.create(outer, merger.subscriptions)
        }
    }
}

extension ObservableType where Element: ObservableConvertibleType {
    /// Sends the elements of all inner sequences as they come.
    public func merge() -> Observable<Element.Element> { flatMap { $0 } }

    /// Sends the elements of the latest inner sequence only.
    public func switchLatest() -> Observable<Element.Element> { flatMapLatest { $0 } }
}

/// Runs any number of sequences into one sink, which completes once they all have and no more can come.
private final class Merger<Element> {
    let subscriptions = CompositeDisposable()
    private(set) var running = 0
    private let sink: Sink<Element>
    private var isClosed = false

    init(_ sink: Sink<Element>) { self.sink = sink }

    func add(_ source: Observable<Element>) {
        let subscription = SingleAssignmentDisposable()
        guard let key = subscriptions.insert(subscription) else { return }
        running += 1
        subscription.setDisposable(
            sink.subscribe(to: source) { [self] event in
                guard event.isCompleted else { return sink.forward(event) }
                subscriptions.remove(for: key)
                running -= 1
                completeIfDone()
            })
    }

    func close() {
        isClosed = true
        completeIfDone()
    }

    private func completeIfDone() {
        if isClosed && running == 0 { sink.forward(.completed) }
    }
}

/// Runs the latest of many sequences into one sink, which completes once that has and no more can come.
private final class Switcher<Element> {
    let subscription = SerialDisposable()
    private let sink: Sink<Element>
    private var latest = 0
    private var isRunning = false
    private var isClosed = false

    init(_ sink: Sink<Element>) { self.sink = sink }

    func `switch`(to source: Observable<Element>) {
        latest &+= 1
        isRunning = true
        let turn = latest
        subscription.replace {
            sink.subscribe(to: source) { [self] event in
                if event.isStopEvent && turn == latest { subscription.clear() }
                // Checked again, since a disposal can itself cause a switch.
                guard turn == latest else { return }
                if event.isCompleted { isRunning = false }
                if !event.isCompleted || isClosed { sink.forward(event) }
            }
        }
    }

    func close() {
        isClosed = true
        if !isRunning { sink.forward(.completed) }
    }
}
