import VitrineRx

/// Somewhere to do slow work: the event loop, which has a pool of threads for it, or a `TestScheduler`.
public protocol Offloading {
    /// Runs `work` away from the loop, then hands its result to `then` on the loop.
    func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void)

    /// Starts `work` on subscription. Disposal drops its result, but cannot stop it once it has begun.
    func offload<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value>
}

extension EventLoop: Offloading {
    /// Runs `work` on another thread for each subscription, four at a time. Disposal drops work that has not begun.
    /// Work that has runs to its end, but holds up no other.
    public func offload<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        offloads.run(work)
    }
}

extension Offloading {
    /// Starts `work` on subscription. Disposal drops its result, but cannot stop it.
    public func offload<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        .create { observer in
            self.offload(work: { Result(catching: work) }, then: observer)
            return Disposables.create()
        }
    }
}
