import Synchronization

/// Holds the steps of tasks until a test scheduler runs them, on the test's own thread.
final class TaskQueue: TaskExecutor {
    /// Locked, since a task may be woken from any thread.
    private let ready = Mutex<[UnownedJob]>([])

    private let hasRun = Atomic(false)

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        ready.withLock { $0.append(job) }
    }

    /// Whether any step has run since this was last asked.
    func takeHasRun() -> Bool { hasRun.exchange(false, ordering: .relaxed) }

    func runReady() {
        while case let jobs = ready.withLock({ exchange(&$0, with: []) }), !jobs.isEmpty {
            hasRun.store(true, ordering: .relaxed)
            for job in jobs { job.runSynchronously(on: asUnownedTaskExecutor()) }
        }
    }
}
