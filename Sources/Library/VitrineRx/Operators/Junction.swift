/// Where the sources of `combineLatest` or `zip` meet. It sends a result whenever each has an element ready.
final class Junction<Result> {
    enum Rule {
        /// An element stays ready until the next replaces it.
        case latest
        /// Elements queue up, and each is used once.
        case zip
    }

    /// The elements that one source has ready.
    final class Lane<Element> {
        private unowned let junction: Junction
        private var elements = Queue<Element>()

        fileprivate init(_ junction: Junction) { self.junction = junction }

        func read() throws -> Element {
            guard let element = junction.rule == .zip ? elements.popFirst() : elements.first else {
                throw RxError.noElements
            }
            if elements.isEmpty { junction.emptyLanes += 1 }
            return element
        }

        fileprivate func add(_ element: Element) {
            if elements.isEmpty { junction.emptyLanes -= 1 }
            let replaced = junction.rule == .latest ? elements.popFirst() : nil
            withExtendedLifetime(replaced) { elements.append(element) }
        }
    }

    private let rule: Rule
    private let sink: Sink<Result>
    private var unopened: [(@escaping () throws -> Result) -> Disposable] = []
    private var emptyLanes = 0
    private var runningLanes = 0

    private init(_ rule: Rule, _ sink: Sink<Result>) {
        self.rule = rule
        self.sink = sink
    }

    /// For each subscription, `plan` asks for a lane per source and returns how to make a result from them.
    static func join(_ rule: Rule, _ plan: @escaping (Junction) -> () throws -> Result) -> Observable<Result> {
        .producer { sink in
            let junction = Junction(rule, sink)
            let combine = plan(junction)
            defer { junction.unopened = [] }
            return Disposables.create(junction.unopened.map { open in open(combine) })
        }
    }

    func lane<Source: ObservableConvertibleType>(_ source: Source) -> Lane<Source.Element> {
        let lane = Lane<Source.Element>(self)
        emptyLanes += 1
        runningLanes += 1
        unopened.append { [self] combine in
            sink.consult(source.asObservable(), onCompleted: laneCompleted) { [self] element in
                lane.add(element)
                if emptyLanes == 0 {
                    sink.forward(.next(try combine()))
                } else if rule == .latest && runningLanes == 1 {
                    // Another source has completed without an element, so there can be no result.
                    sink.forward(.completed)
                }
            }
        }
        return lane
    }

    private func laneCompleted() {
        runningLanes -= 1
        if runningLanes == 0 { sink.forward(.completed) }
    }
}
