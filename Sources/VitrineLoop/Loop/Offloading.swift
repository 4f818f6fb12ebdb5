import VitrineRx

/// Somewhere to do slow work, such as the loop's pool of threads.
package protocol Offloading {
    func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void)
}

extension EventLoop: Offloading {}

extension Offloading {
    /// Starts `work` on subscription. Disposal drops its result, but cannot stop it.
    package func offload<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        .create { observer in
            self.offload(work: { Result(catching: work) }, then: observer)
            return Disposables.create()
        }
    }
}
