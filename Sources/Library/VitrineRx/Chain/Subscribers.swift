/// The end of a chain, which hands elements to one closure and the ending to another.
class ElementSubscriber<Element>: Receiver<Element> {
    @exclusivity(unchecked) fileprivate final var onNext: ((Element) -> Void)?
    @exclusivity(unchecked) fileprivate final var onStop: (((any Error)?) -> Void)?

    /// Without `onStop`, an error is printed.
    init(onNext: ((Element) -> Void)?, onStop: (((any Error)?) -> Void)?) {
        self.onNext = onNext
        self.onStop = onStop
    }

    override func next(_ element: Element) { onNext?(element) }

    override func stop(_ error: (any Error)?) {
        guard !isDisposed else { return }
        let released = onNext.take()
        if let onStop = onStop.take() { onStop(error) } else if let error { reportUnhandled(error) }
        dispose()
        withExtendedLifetime(released) {}
    }

    override func dispose() {
        let released = (onNext.take(), onStop.take())
        super.dispose()
        withExtendedLifetime(released) {}
    }
}

/// One that ends with its first element.
final class FirstElementSubscriber<Element>: ElementSubscriber<Element> {
    override func next(_ element: Element) {
        let released = onStop.take()
        onNext.take()?(element)
        dispose()
        withExtendedLifetime(released) {}
    }
}

/// The end of a chain, which hands whole events to a closure.
final class EventSubscriber<Element>: Receiver<Element> {
    private var handler: Handler<Element>?

    init(_ handler: @escaping Handler<Element>) { self.handler = handler }

    override func next(_ element: Element) { handler?(.next(element)) }

    override func stop(_ error: (any Error)?) {
        handler.take()?(Event(ending: error))
        dispose()
    }

    override func dispose() {
        let released = handler.take()
        super.dispose()
        withExtendedLifetime(released) {}
    }
}
