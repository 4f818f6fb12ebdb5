/// One link of a subscription. Events flow down the chain of links, and disposal flows up.
///
/// A link is the observer of what is above it and the disposable of what is below, so an operator costs one allocation.
/// Each is joined to the next before the source is subscribed to. No link calls out while it changes a property, so
/// the busiest properties do without the checks of exclusive access, which took a tenth of the time.
class Link: Disposable {
    @exclusivity(unchecked) private var upstream: Link?
    /// Where a `Multicast` keeps it.
    @exclusivity(unchecked) final var place: Int32 = 0
    @exclusivity(unchecked) final private(set) var isDisposed = false

    /// Makes `source` the link above this one.
    final func hold(_ source: Link) {
        if isDisposed { source.detach(self) } else { upstream = source }
    }

    final func leaveSource() { upstream.take()?.detach(self) }

    /// A subject that is released takes its observers with it, and those of a `share` of it.
    func sourceWasReleased() {}

    /// The link below has left.
    func detach(_ link: Link) { dispose() }

    /// A subclass lets go of its observer first, but releases it last: what that captured may call back as it goes.
    func dispose() {
        isDisposed = true
        leaveSource()
    }
}

/// A link that takes events. They come as two calls and not as an `Event`, which is slow to make in generic code.
class Receiver<Element>: Link {
    func next(_ element: Element) {}

    /// The sequence has failed or, with nil, completed.
    func stop(_ error: (any Error)?) {}

    final func on(_ event: Event<Element>) {
        switch event {
        case .next(let element): next(element)
        case .error(let error): stop(error)
        case .completed: stop(nil)
        }
    }
}
