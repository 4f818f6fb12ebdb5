/// Runs the latest of many sequences, and completes once that has and no more can come.
final class SwitchStage<Input, Source: ObservableConvertibleType>: Stage<Input, Source.Element> {
    private final class Inner: Receiver<Source.Element> {
        private let stage: SwitchStage

        init(_ stage: SwitchStage) { self.stage = stage }

        override func next(_ element: Source.Element) {
            if !isDisposed { stage.downstream?.next(element) }
        }

        override func stop(_ error: (any Error)?) {
            dispose()
            // Checked after the disposal, which can itself cause a switch.
            guard stage.inner === self else { return }
            stage.inner = nil
            if error != nil || stage.isClosed { stage.end(error) }
        }
    }

    private let selector: (Input) throws -> Source
    private let trampoline: Trampoline
    @exclusivity(unchecked) private var inner: Inner?
    private var isClosed = false

    init(
        _ downstream: Receiver<Source.Element>, _ trampoline: Trampoline, _ selector: @escaping (Input) throws -> Source
    ) {
        self.selector = selector
        self.trampoline = trampoline
        super.init(downstream)
    }

    override func next(_ element: Input) {
        do {
            let source = try selector(element).asObservable()
            guard !isDisposed else { return }
            let (previous, latest) = (inner, Inner(self))
            inner = latest
            previous?.dispose()
            source.attach(latest, trampoline)
        } catch {
            end(error)
        }
    }

    override func stop(_ error: (any Error)?) {
        guard error == nil else { return end(error) }
        leaveSource()
        isClosed = true
        if inner == nil { end(nil) }
    }

    override func dispose() {
        super.dispose()
        inner.take()?.dispose()
    }
}
