/// The start of a chain. It passes events on until the sequence stops or it is disposed, then lets go of both ends.
class Emitter<Element>: Link {
    private var downstream: Receiver<Element>?
    private var resources: Disposable?

    init(_ downstream: Receiver<Element>) {
        self.downstream = downstream
        super.init()
        downstream.hold(self)
    }

    /// Whether nothing more can be sent. That comes before disposal, while the ending is delivered.
    final var hasEnded: Bool { downstream == nil }

    final func send(_ element: Element) { downstream?.next(element) }

    /// Fails or, with nil, completes.
    final func end(_ error: (any Error)? = nil) {
        downstream.take()?.stop(error)
        dispose()
    }

    /// Sends a last element and completes.
    final func finish(with element: Element) {
        send(element)
        end()
    }

    final func forward(_ event: Event<Element>) {
        forward(event) {}
    }

    /// Calls `afterwards` once the event is delivered, but before an ending disposes the source.
    final func forward(_ event: Event<Element>, afterwards: () throws -> Void) rethrows {
        if case .next(let element) = event {
            send(element)
            return try afterwards()
        }
        defer { dispose() }
        downstream.take()?.stop(event.error)
        try afterwards()
    }

    /// Runs the caller's code, and fails the sequence if that throws.
    final func attempt(_ body: () throws -> Void) {
        do { try body() } catch { end(error) }
    }

    /// Takes charge of the source's resources. The sequence may have stopped while they were being acquired.
    final func keep(_ acquired: Disposable) {
        if hasEnded { acquired.dispose() } else { resources = acquired }
    }

    override func dispose() {
        let released = downstream.take()
        super.dispose()
        resources.take()?.dispose()
        withExtendedLifetime(released) {}
    }
}

/// One subscription to an operator, through which that operator subscribes to its own sources.
class Sink<Element>: Emitter<Element> {
    let trampoline: Trampoline

    init(_ downstream: Receiver<Element>, _ trampoline: Trampoline?) {
        self.trampoline = trampoline ?? Trampoline()
        super.init(downstream)
    }

    final func run(_ produce: (Sink) -> Disposable) {
        trampoline.run { keep(produce(self)) }
    }

    final func subscribe<Source>(to source: Observable<Source>, _ handler: @escaping Handler<Source>) -> Disposable {
        let subscriber = EventSubscriber(handler)
        source.attach(subscriber, trampoline)
        return subscriber
    }

    /// Subscribes to `source` for its elements. Its ending, or an error that `onNext` throws, ends this sink too.
    final func follow<Source>(_ source: Observable<Source>, onNext: @escaping (Source) throws -> Void) -> Disposable {
        let follower = Follower(self, onNext: onNext, onCompleted: nil)
        source.attach(follower, trampoline)
        return follower
    }

    /// Like `follow`, but the completion of `source` only ends the subscription to it and calls `onCompleted`.
    final func consult<Source>(
        _ source: Observable<Source>, onCompleted: @escaping () -> Void = {}, onNext: @escaping (Source) throws -> Void
    ) -> Disposable {
        let follower = Follower(self, onNext: onNext, onCompleted: onCompleted)
        source.attach(follower, trampoline)
        return follower
    }

    private final class Follower<Source>: Receiver<Source> {
        private let sink: Sink
        private let onNext: (Source) throws -> Void
        private let onCompleted: (() -> Void)?

        init(_ sink: Sink, onNext: @escaping (Source) throws -> Void, onCompleted: (() -> Void)?) {
            self.sink = sink
            self.onNext = onNext
            self.onCompleted = onCompleted
        }

        override func next(_ element: Source) {
            do { try onNext(element) } catch { sink.end(error) }
        }

        override func stop(_ error: (any Error)?) {
            guard error == nil, let onCompleted else { return sink.end(error) }
            dispose()
            onCompleted()
        }
    }
}
