/// The inside of a subject or of `share`: observers, the latest elements, and how the sequence ended.
final class Multicast<Element> {
    let observers: ObserverList<Element>
    private(set) var ending: Event<Element>?
    private var buffer = Queue<Element>()
    private let bufferSize: Int

    init(bufferSize: Int, order: ObserverList<Element>.Order = .subscription) {
        self.bufferSize = bufferSize
        observers = ObserverList(order: order)
    }

    var oldest: Element? { buffer.first }

    func on(_ event: Event<Element>) {
        guard ending == nil else { return }
        guard case .next(let element) = event else {
            ending = event
            return observers.finish(with: event)
        }
        if bufferSize > 0 { buffer.append(element) }
        let dropped = buffer.count > max(bufferSize, 0) ? buffer.popFirst() : nil
        withExtendedLifetime(dropped) { observers.send(event) }
    }

    /// Subscribes, then replays. After the end, an observer gets the ending alone.
    func join(_ observer: @escaping Handler<Element>) -> Disposable {
        if let ending {
            observer(ending)
            return Disposables.create()
        }
        let membership = observers.add(observer)
        replay(to: observer)
        return membership
    }

    /// Replays, even after the end, then subscribes.
    func catchUp(_ observer: @escaping Handler<Element>) -> Disposable {
        replay(to: observer)
        guard let ending else { return observers.add(observer) }
        observer(ending)
        return Disposables.create()
    }

    private func replay(to observer: Handler<Element>) {
        for element in buffer.values { observer(.next(element)) }
    }
}
