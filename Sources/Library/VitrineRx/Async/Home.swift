/// A scheduler that also runs the tasks that start under it, as virtual time does.
package protocol TaskRunning: SchedulerType {
    var taskExecutor: any TaskExecutor { get }
}

/// Where subscriptions and their tasks live: on the loop, or with the test scheduler that stands in for it.
struct Home: Sendable {
    private let testExecutor = (MainScheduler.replacement as? any TaskRunning)?.taskExecutor

    /// Starts `work` there, in a later turn. Disposing the result cancels it.
    func start(priority: TaskPriority?, _ work: nonisolated(nonsending) @escaping () async -> Void) -> Disposable {
        // It comes from there, so it is never run beside what it has captured.
        nonisolated(unsafe) let work = work
        let task =
            if let testExecutor {
                Task(executorPreference: testExecutor, priority: priority) { await work() }
            } else {
                Task(priority: priority) { @MainActor in await work() }
            }
        return Disposables.create(with: task.cancel)
    }

    /// Runs `work` there: at once, unless that is another thread.
    func perform(_ work: @escaping () -> Void) {
        if testExecutor != nil { work() } else { MainQueue.perform(work) }
    }
}
