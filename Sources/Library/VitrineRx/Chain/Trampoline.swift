/// Holds work back until the `subscribe` call in progress has wired up its whole chain.
///
/// That lets `take` stop an endless `from`, and makes synchronous sources take turns. RxSwift keeps this queue in
/// thread-local storage. Here it is handed from sink to sink, so there is no global state.
final class Trampoline {
    private var waiting = Queue<() -> Void>()
    private var isRunning = false

    /// Runs `body` at once. The outermost call then runs all that was enqueued.
    func run(_ body: () -> Void) {
        guard !isRunning else { return body() }
        isRunning = true
        body()
        while let work = waiting.popFirst() { work() }
        isRunning = false
    }

    func enqueue(_ work: @escaping () -> Void) {
        run { waiting.append(work) }
    }
}
