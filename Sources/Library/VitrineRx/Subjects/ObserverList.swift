/// The observers of one source. An event goes to those that were subscribed when it was sent.
package final class ObserverList<Element> {
    package enum Order {
        case subscription
        /// As in RxSwift: when the first observer has left, the next to subscribe takes its place.
        case reusingFirstPlace
    }

    private let order: Order
    private var observers = Bag<Handler<Element>>()

    /// Called when the last observer unsubscribes.
    var onDeserted: (() -> Void)?

    package init(order: Order) { self.order = order }

    var isEmpty: Bool { observers.count == 0 }

    package func add(_ observer: @escaping Handler<Element>) -> Disposable {
        Membership(list: self, key: observers.insert(observer, reusingFirstPlace: order == .reusingFirstPlace))
    }

    package func send(_ event: Event<Element>) {
        let audience = observers
        audience.each { $0(event) }
    }

    /// Drops all observers and sends them a last event.
    func finish(with event: Event<Element>) {
        observers.removeAll().each { $0(event) }
    }

    private struct Membership: Disposable {
        /// Weak, so that a source that is released takes its observers with it.
        weak var list: ObserverList?
        let key: BagKey

        func dispose() {
            guard let list, let observer = list.observers.remove(key) else { return }
            if list.isEmpty { list.onDeserted?() }
            withExtendedLifetime(observer) {}
        }
    }
}
