import Dispatch

/// The loop, for view models that are not handed a scheduler. In a program without a loop, it is the main queue.
public final class MainScheduler: SchedulerType {
    /// The loop that runs the main queue. Only the main queue touches this.
    package nonisolated(unsafe) static weak var loop: (any SchedulerType)?

    private struct Mock: @unchecked Sendable {
        let scheduler: any SchedulerType
    }

    /// Local to a task, so that tests can run side by side.
    @TaskLocal private static var mock: Mock?

    static var replacement: (any SchedulerType)? { mock?.scheduler }

    /// With this one, `observe(on:)` and `subscribe(on:)` do not wait for a later turn.
    public static var instance: MainScheduler { MainScheduler() }

    /// With this one they do.
    public static var asyncInstance: any SchedulerType { MainScheduler(isImmediate: false) }

    let isImmediate: Bool
    private let replacement = MainScheduler.replacement
    private static let origin = ContinuousClock.now

    /// The same as `instance`.
    public convenience init() { self.init(isImmediate: true) }

    private init(isImmediate: Bool) { self.isImmediate = isImmediate }

    /// Has `scheduler` stand in for the loop during `action`, and in the tasks and operators that are made meanwhile.
    public static func mock<Value>(scheduler: any SchedulerType, action: () throws -> Value) rethrows -> Value {
        try $mock.withValue(Mock(scheduler: scheduler), operation: action)
    }

    /// The time since some fixed moment.
    public var now: Duration { standIn?.now ?? Self.origin.duration(to: .now) }

    /// Runs `action` on the loop after `delay`, unless the result is disposed first.
    public func schedule(after delay: Duration, _ action: @escaping () -> Void) -> Disposable {
        if let standIn { return standIn.schedule(after: delay, action) }
        return MainQueue.acquire { Self.loop?.schedule(after: delay, action) ?? Self.wait(delay, then: action) }
    }

    var isCurrent: Bool { standIn != nil || MainQueue.isCurrent }

    private var standIn: (any SchedulerType)? { replacement ?? Self.replacement }

    private static func wait(_ delay: Duration, then action: @escaping () -> Void) -> Disposable {
        var pending = Optional(action)
        guard delay > .zero else {
            MainQueue.post { pending.take()?() }
            return Disposables.create { pending = nil }
        }
        let timer = DispatchSource.makeTimerSource(queue: .main)
        timer.schedule(deadline: .now() + min(delay, RxTimeInterval.never.duration) / .seconds(1))
        // It holds itself until it has fired, since the caller need not keep the result.
        timer.setEventHandler {
            timer.cancel()
            pending.take()?()
        }
        timer.resume()
        return Disposables.create(with: timer.cancel)
    }
}

/// In RxSwift, a main scheduler that suits `subscribe(on:)`.
public typealias ConcurrentMainScheduler = MainScheduler

extension MainQueue {
    /// Calls `resource` on the main queue, and disposes of its result there, from whichever thread.
    package static func acquire(_ resource: @escaping () -> Disposable) -> Disposable {
        let held = SingleAssignmentDisposable()
        perform { if !held.isDisposed { held.setDisposable(resource()) } }
        return Release(held: held)
    }

    /// Runs `work` there: at once, unless that is another thread.
    static func perform(_ work: @escaping () -> Void) {
        if isCurrent { work() } else { post(work) }
    }

    private struct Release: Disposable {
        let held: SingleAssignmentDisposable

        func dispose() { MainQueue.perform(held.dispose) }
    }
}
