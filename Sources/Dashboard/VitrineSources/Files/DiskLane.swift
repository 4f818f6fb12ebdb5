import VitrineLoop
import VitrineRx
import VitrineSupport

/// Runs calls that a dead mount could block for ever, one at a time, so that it costs one thread and no more.
final class DiskLane {
    private let loop: EventLoop
    private let queue = TurnQueue()

    init(loop: EventLoop) {
        self.loop = loop
    }

    /// It fails with a `SystemError` if no thread can be started.
    func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        queue.run(
            .create { [loop] observer in
                do {
                    try loop.offloadToOwnThread(work: { Result(catching: work) }, then: observer)
                } catch {
                    observer(.failure(error))
                }
                return Disposables.create()
            })
    }
}
