import VitrineRx
import VitrineSupport

/// Gives offloaded work its turns. A thread cannot be stopped, so work that nobody waits for any more gives up its
/// turn, and while it still fills libuv's pool the next gets a thread of its own.
final class Offloads {
    private static let poolSize = 4
    private static let mostOwnThreads = 64

    private unowned let loop: EventLoop
    private let turns = TurnQueue(width: poolSize)
    private var inPool = 0
    private var onOwnThreads = 0

    init(loop: EventLoop) { self.loop = loop }

    func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        let job = Single<Value>.create { [self] observer in
            start({ Result(catching: work) }, then: observer)
            return Disposables.create()
        }
        return Single(raw: turns.admit { _ in job.asObservable() })
    }

    private func start<Value: Sendable>(_ work: @escaping @Sendable () -> Value, then: @escaping (Value) -> Void) {
        let usesPool = inPool < Self.poolSize || onOwnThreads == Self.mostOwnThreads
        let count: ReferenceWritableKeyPath<Offloads, Int> = usesPool ? \.inPool : \.onOwnThreads
        self[keyPath: count] += 1
        (usesPool ? loop : loop.ownThreads).offload(work: work) { [self] value in
            self[keyPath: count] -= 1
            then(value)
        }
    }
}
