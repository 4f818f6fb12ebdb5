/// The inside of a subject or of `share`: it passes each event to the receivers that it had when the event came.
class Multicast<Element>: Receiver<Element> {
    enum Owner {
        /// Receivers keep the order in which they came.
        case subject
        /// As in RxSwift: when the first receiver has left, the next to come takes its place.
        case sharedForever
        /// The same, and it is disposed when its last receiver leaves.
        case sharedWhileConnected
    }

    @exclusivity(unchecked) private var receivers = Receivers()
    final private(set) var error: (any Error)?
    final private(set) var hasEnded = false
    private let owner: Owner

    init(for owner: Owner) { self.owner = owner }

    /// One that replays so many of its latest elements.
    static func replaying(_ count: Int, for owner: Owner) -> Multicast {
        if count <= 0 { return Multicast(for: owner) }
        return count == 1 ? LatestMulticast(for: owner) : BufferingMulticast(count, for: owner)
    }

    final var hasReceivers: Bool { !receivers.isEmpty }

    override func next(_ element: Element) {
        let audience = receivers
        audience.each { unsafeDowncast($0, to: Receiver<Element>.self).next(element) }
    }

    override func stop(_ error: (any Error)?) {
        guard !hasEnded else { return }
        (self.error, hasEnded) = (error, true)
        receivers.removeAll().each { unsafeDowncast($0, to: Receiver<Element>.self).stop(error) }
        if owner == .sharedWhileConnected { dispose() }
    }

    /// Subscribes, then replays. After the end, a receiver gets the ending alone.
    final func join(_ receiver: Receiver<Element>) {
        guard !hasEnded else { return receiver.stop(error) }
        add(receiver)
        replay(to: receiver)
    }

    /// Replays, even after the end, then subscribes.
    final func catchUp(_ receiver: Receiver<Element>) {
        replay(to: receiver)
        if hasEnded { receiver.stop(error) } else { add(receiver) }
    }

    func replay(to receiver: Receiver<Element>) {}

    override func sourceWasReleased() { receivers.removeAll().each { $0.sourceWasReleased() } }

    override func detach(_ link: Link) {
        receivers.remove(link)
        if owner == .sharedWhileConnected && !hasEnded && receivers.isEmpty { dispose() }
    }

    private func add(_ receiver: Receiver<Element>) {
        receivers.insert(receiver, reusingFirstPlace: owner != .subject)
        receiver.hold(self)
    }
}

final class LatestMulticast<Element>: Multicast<Element> {
    @exclusivity(unchecked) private(set) var latest: Element?

    override func next(_ element: Element) {
        guard !hasEnded && !isDisposed else { return }
        // Released afterwards, since its deinitialiser may read the new value.
        let replaced = latest.take()
        latest = element
        super.next(element)
        withExtendedLifetime(replaced) {}
    }

    override func replay(to receiver: Receiver<Element>) {
        if let latest { receiver.next(latest) }
    }

    override func dispose() {
        super.dispose()
        _ = latest.take()
    }
}

private final class BufferingMulticast<Element>: Multicast<Element> {
    private let capacity: Int
    private var buffer = Queue<Element>()

    init(_ capacity: Int, for owner: Owner) {
        self.capacity = capacity
        super.init(for: owner)
    }

    override func next(_ element: Element) {
        guard !hasEnded && !isDisposed else { return }
        buffer.append(element)
        let dropped = buffer.count > capacity ? buffer.popFirst() : nil
        super.next(element)
        withExtendedLifetime(dropped) {}
    }

    override func replay(to receiver: Receiver<Element>) {
        for element in buffer.values { receiver.next(element) }
    }

    override func dispose() {
        super.dispose()
        withExtendedLifetime(buffer) { buffer = Queue() }
    }
}
