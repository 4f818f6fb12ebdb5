extension ObservableType {
    /// Sends `elements` first.
    public func startWith(_ elements: Element...) -> Observable<Element> { prepending(elements) }

    /// Carries on with `second` when this sequence completes.
    public func concat<Source: ObservableConvertibleType>(_ second: Source) -> Observable<Element>
    where Source.Element == Element {
        Observable.concat([asObservable(), second.asObservable()])
    }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: Observable<Element>...) -> Observable<Element> { concat(sources) }

    /// Runs each of `sources` when the one before it has completed.
    public static func concat(_ sources: [Observable<Element>]) -> Observable<Element> {
        Observable(.concatenation(Concatenation(sources)))
    }

    /// Runs each of `sources`, which may be endless, when the one before it has completed.
    public static func concat(_ sources: some Sequence<Observable<Element>>) -> Observable<Element> {
        .deferred {
            var iterator = sources.makeIterator()
            func rest() -> Observable<Element> { iterator.next()?.concat(Observable.deferred(rest)) ?? .empty() }
            return rest()
        }
    }

    /// Makes a sequence of each element, and runs each when the one before it has completed.
    public func concatMap<Source: ObservableConvertibleType>(
        _ selector: @escaping (Element) throws -> Source
    ) -> Observable<Source.Element> {
        let source = asObservable()
        return .producer { sink in
            var waiting = Queue<Observable<Source.Element>>()
            var isRunning = false
            var isClosed = false
            let succession = Succession(sink) {
                isRunning = !waiting.isEmpty
                if isClosed && !isRunning { sink.forward(.completed) }
                return waiting.popFirst()
            } onStop: { succession, event in
                guard event.isCompleted else { return sink.forward(event) }
                succession.subscription.clear()
                succession.advance()
            }
            func close() {
                isClosed = true
                if !isRunning { succession.advance() }
            }
            let outer = sink.consult(source, onCompleted: close) { element in
                let inner = try selector(element).asObservable()
                waiting.append(inner)
                if !isRunning { succession.advance() }
            }
            return Disposables.create(outer, succession.subscription)
        }
    }

    /// Runs each inner sequence when the one before it has completed.
    public func concat() -> Observable<Element.Element> where Element: ObservableConvertibleType {
        concatMap { $0 }
    }

    /// Sends `default` if the sequence completes without an element.
    public func ifEmpty(default: Element) -> Observable<Element> { ifEmpty(switchTo: .just(`default`)) }

    /// Carries on with `other` if the sequence completes without an element.
    public func ifEmpty(switchTo other: Observable<Element>) -> Observable<Element> {
        let source = asObservable()
        return .deferred {
            var isEmpty = true
            return source.do(onNext: { _ in isEmpty = false }).concat(
                Observable.deferred { isEmpty ? other : .empty() })
        }
    }

    func prepending(_ elements: [Element]) -> Observable<Element> {
        let source = asObservable()
        return .attaching { receiver, trampoline in
            for element in elements { receiver.next(element) }
            source.attach(receiver, trampoline)
        }
    }
}

final class Concatenation<Element> {
    private(set) var parts: [Observable<Element>]

    init(_ parts: [Observable<Element>]) { self.parts = parts }

    /// Takes nested concatenations apart in a loop: releasing a long chain link by link would overflow the stack.
    deinit {
        while var part = parts.popLast() {
            guard isKnownUniquelyReferenced(&part), case .concatenation(let nested) = part.recipe else { continue }
            parts += nested.parts
            nested.parts = []
        }
    }
}

extension Sink {
    /// Runs the leaves of a tree of concatenations and deferrals in order, keeping the stack flat.
    func concatenate(_ root: Observable<Element>) -> Disposable {
        var pending = [root]
        let succession = Succession(self) { [self] in
            while let source = pending.popLast() {
                switch source.recipe {
                case .concatenation(let nested): pending += nested.parts.reversed()
                case .deferred(let factory): pending.append(try factory())
                default: return source
                }
            }
            forward(.completed)
            return nil
        } onStop: { [self] succession, event in
            if event.isCompleted { succession.advance() } else { forward(event) }
        }
        succession.advance()
        return succession.subscription
    }
}
