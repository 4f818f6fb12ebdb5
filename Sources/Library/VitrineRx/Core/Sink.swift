/// One subscription. It passes events on until the sequence stops or it is disposed, then lets go of both ends.
class Subscriber<Element>: Disposable {
    private var observer: Handler<Element>?
    private var upstream: Disposable?

    init(_ observer: @escaping Handler<Element>) { self.observer = observer }

    final var isDisposed: Bool { observer == nil }

    final func forward(_ event: Event<Element>) {
        forward(event) {}
    }

    /// Calls `afterwards` once the event is delivered, but before an ending disposes the source.
    final func forward(_ event: Event<Element>, afterwards: () throws -> Void) rethrows {
        defer { if event.isStopEvent { dispose() } }
        let recipient = event.isStopEvent ? observer.take() : observer
        recipient?(event)
        try afterwards()
    }

    /// Takes charge of the source's resources. The sequence may have stopped while they were being acquired.
    final func hold(_ resources: Disposable) {
        if isDisposed { resources.dispose() } else { upstream = resources }
    }

    final func dispose() {
        // Released at the end: whatever the observer captured may call back from its deinitialiser.
        let released = observer.take()
        upstream.take()?.dispose()
        withExtendedLifetime(released) {}
    }
}

/// One subscription to an operator, through which that operator subscribes to its own sources.
final class Sink<Element>: Subscriber<Element> {
    let trampoline: Trampoline

    init(_ trampoline: Trampoline?, _ observer: @escaping Handler<Element>) {
        self.trampoline = trampoline ?? Trampoline()
        super.init(observer)
    }

    func run(_ produce: (Sink) -> Disposable) -> Disposable {
        trampoline.run { hold(produce(self)) }
        return self
    }

    func subscribe<Source>(to source: Observable<Source>, _ handler: @escaping Handler<Source>) -> Disposable {
        source.attach(trampoline, handler)
    }

    /// Subscribes to `source` for its elements. Its ending, or an error that `onNext` throws, ends this sink too.
    func follow<Source>(_ source: Observable<Source>, onNext: @escaping (Source) throws -> Void) -> Disposable {
        subscribe(to: source) { [self] event in
            switch event {
            case .next(let element): attempt { try onNext(element) }
            case .error(let error): forward(.error(error))
            case .completed: forward(.completed)
            }
        }
    }

    /// Like `follow`, but the completion of `source` only ends the subscription to it and calls `onCompleted`.
    func consult<Source>(
        _ source: Observable<Source>, onCompleted: (() -> Void)? = nil, onNext: @escaping (Source) throws -> Void
    ) -> Disposable {
        let subscription = SingleAssignmentDisposable()
        subscription.setDisposable(
            subscribe(to: source) { [self] event in
                switch event {
                case .next(let element): attempt { try onNext(element) }
                case .error(let error): forward(.error(error))
                case .completed:
                    subscription.dispose()
                    onCompleted?()
                }
            })
        return subscription
    }

    /// Sends a last element and completes.
    func finish(with element: Element) {
        forward(.next(element))
        forward(.completed)
    }

    /// Runs the caller's code, and fails the sequence if that throws.
    func attempt(_ body: () throws -> Void) {
        do { try body() } catch { forward(.error(error)) }
    }
}
