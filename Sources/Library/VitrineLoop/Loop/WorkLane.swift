import VitrineRx
import VitrineSupport

/// One kind of work's bounded share of the threads, so that no other kind ever waits behind it. Within the lane, small
/// jobs do not wait behind large ones either.
package struct WorkLane {
    private let small: (queue: TurnQueue, workers: any Offloading)
    private let large: (queue: TurnQueue, workers: any Offloading)

    /// Small jobs run one at a time.
    package init(small: any Offloading, large: any Offloading, largeAtOnce: Int = 1) {
        self.small = (TurnQueue(), small)
        self.large = (TurnQueue(width: largeAtOnce), large)
    }

    /// Starts `work` in its turn. If nobody waits for it by then, it is dropped.
    package func run<Value: Sendable>(isLarge: Bool = false, _ work: @escaping @Sendable () throws -> Value)
        -> Single<Value>
    {
        let (queue, workers) = isLarge ? large : small
        return queue.run(workers.offload(work))
    }
}

extension EventLoop {
    /// Its small jobs take one of the pool's four threads, and its large ones none.
    package func makeLane(largeAtOnce: Int = 1) -> WorkLane {
        WorkLane(small: self, large: ownThreads, largeAtOnce: largeAtOnce)
    }

    /// Gives each job a thread of its own, and so leaves the pool free. The caller bounds how many there are.
    package var ownThreads: any Offloading { OwnThreads(loop: self) }
}

private struct OwnThreads: Offloading {
    let loop: EventLoop

    func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) {
        // Without a descriptor or a thread to spare, late is better than never.
        if (try? loop.offloadToOwnThread(work: work, then: then)) == nil { loop.offload(work: work, then: then) }
    }
}
