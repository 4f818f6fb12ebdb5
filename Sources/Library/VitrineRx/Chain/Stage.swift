/// The link of an operator that is used so much that it has a class of its own. The others use a `Sink`.
class Stage<Input, Output>: Receiver<Input> {
    @exclusivity(unchecked) final private(set) var downstream: Receiver<Output>?

    init(_ downstream: Receiver<Output>) {
        self.downstream = downstream
        super.init()
        downstream.hold(self)
    }

    override func stop(_ error: (any Error)?) { end(error) }

    final func end(_ error: (any Error)?) {
        downstream.take()?.stop(error)
        dispose()
    }

    override func dispose() {
        let released = downstream.take()
        super.dispose()
        withExtendedLifetime(released) {}
    }
}

final class MapStage<Input, Output>: Stage<Input, Output> {
    private let transform: (Input) throws -> Output

    init(_ downstream: Receiver<Output>, _ transform: @escaping (Input) throws -> Output) {
        self.transform = transform
        super.init(downstream)
    }

    override func next(_ element: Input) {
        do {
            let result = try transform(element)
            downstream?.next(result)
        } catch {
            end(error)
        }
    }
}

final class CompactMapStage<Input, Output>: Stage<Input, Output> {
    private let transform: (Input) throws -> Output?

    init(_ downstream: Receiver<Output>, _ transform: @escaping (Input) throws -> Output?) {
        self.transform = transform
        super.init(downstream)
    }

    override func next(_ element: Input) {
        do {
            if let result = try transform(element) { downstream?.next(result) }
        } catch {
            end(error)
        }
    }
}

final class FilterStage<Element>: Stage<Element, Element> {
    private let predicate: (Element) throws -> Bool

    init(_ downstream: Receiver<Element>, _ predicate: @escaping (Element) throws -> Bool) {
        self.predicate = predicate
        super.init(downstream)
    }

    override func next(_ element: Element) {
        do {
            if try predicate(element) { downstream?.next(element) }
        } catch {
            end(error)
        }
    }
}
