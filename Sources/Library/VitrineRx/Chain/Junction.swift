enum JoiningRule {
    /// An element stays ready until the next replaces it.
    case latest
    /// Elements queue up, and each is used once.
    case zip
    /// The same, but as in RxSwift it completes at an element that the spent sources have nothing to match.
    case zipOfCollection
}

/// Where the sources of `combineLatest` or `zip` meet. It sends a result whenever each has an element ready.
final class Junction<Result>: Sink<Result> {
    /// The elements that one source has ready.
    final class Lane<Element>: Receiver<Element> {
        private let junction: Junction
        @exclusivity(unchecked) private var ready: Element?
        private var backlog = Queue<Element>()
        @exclusivity(unchecked) private var isEmpty = true

        fileprivate init(_ junction: Junction) { self.junction = junction }

        func read() throws -> Element {
            guard let element = ready else { throw RxError.noElements }
            if junction.rule != .latest {
                ready = backlog.popFirst()
                isEmpty = ready == nil
                if isEmpty { junction.emptyLanes += 1 }
            }
            return element
        }

        override func next(_ element: Element) {
            if isEmpty {
                (ready, isEmpty) = (element, false)
                junction.emptyLanes -= 1
            } else if junction.rule == .latest {
                // Released afterwards, since its deinitialiser may send to this lane.
                let replaced = ready.take()
                ready = element
                withExtendedLifetime(replaced) {}
            } else {
                backlog.append(element)
            }
            junction.sendIfReady()
        }

        override func stop(_ error: (any Error)?) {
            guard error == nil else { return junction.end(error) }
            dispose()
            junction.runningLanes -= 1
            if junction.runningLanes == 0 { junction.end() }
        }
    }

    private let rule: JoiningRule
    private var unopened: [() -> Disposable] = []
    @exclusivity(unchecked) private var combine: (() throws -> Result)?
    @exclusivity(unchecked) private var emptyLanes = 0
    private var runningLanes = 0

    private init(_ rule: JoiningRule, _ downstream: Receiver<Result>, _ trampoline: Trampoline?) {
        self.rule = rule
        super.init(downstream, trampoline)
    }

    /// For each subscription, `plan` asks for a lane per source and returns how to make a result from them.
    static func join(_ rule: JoiningRule, _ plan: @escaping (Junction) -> () throws -> Result) -> Observable<Result> {
        .attaching { downstream, trampoline in
            let junction = Junction(rule, downstream, trampoline)
            let combine = plan(junction)
            if !junction.isDisposed { junction.combine = combine }
            junction.run { _ in Disposables.create(junction.unopened.map { open in open() }) }
            junction.unopened = []
        }
    }

    func lane<Source: ObservableConvertibleType>(_ source: Source) -> Lane<Source.Element> {
        let lane = Lane<Source.Element>(self)
        emptyLanes += 1
        runningLanes += 1
        unopened.append { [trampoline] in
            source.asObservable().attach(lane, trampoline)
            return lane
        }
        return lane
    }

    override func dispose() {
        let released = combine.take()
        super.dispose()
        withExtendedLifetime(released) {}
    }

    private func sendIfReady() {
        if emptyLanes == 0 {
            guard let combine else { return }
            do { send(try combine()) } catch { end(error) }
        } else if rule != .zip && runningLanes == 1 {
            // Another source has completed with nothing ready, so there can be no result.
            end()
        }
    }
}
