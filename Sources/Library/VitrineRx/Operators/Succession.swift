/// Subscribes to one source after another. It loops rather than recurses, so any number may end synchronously.
final class Succession<Element> {
    let subscription = SerialDisposable()
    private let sink: Sink<Element>
    private let next: () throws -> Observable<Element>?
    private let onStop: (Succession, Event<Element>) -> Void
    private var isDue = false
    private var isAdvancing = false

    /// `next` gives the source to move on to, if there is one. `onStop` decides what a source's ending means.
    init(
        _ sink: Sink<Element>,
        next: @escaping () throws -> Observable<Element>?,
        onStop: @escaping (Succession, Event<Element>) -> Void
    ) {
        self.sink = sink
        self.next = next
        self.onStop = onStop
    }

    func advance() {
        isDue = true
        guard !isAdvancing else { return }
        isAdvancing = true
        while isDue && !sink.hasEnded {
            isDue = false
            sink.attempt {
                if let source = try next() { subscription.replace { sink.subscribe(to: source, on) } }
            }
        }
        isAdvancing = false
    }

    private func on(_ event: Event<Element>) {
        if event.isStopEvent { onStop(self, event) } else { sink.forward(event) }
    }
}
