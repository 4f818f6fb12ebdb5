/// A clock that runs work later, on the same thread: the event loop, or virtual time in a test.
public protocol SchedulerType: AnyObject {
    /// The time since some fixed moment. It never goes back.
    var now: Duration { get }

    /// Runs `action` after `delay`, unless the result is disposed first.
    /// Actions due together run in the order they were scheduled, and none runs before this call returns.
    func schedule(after delay: Duration, _ action: @escaping () -> Void) -> Disposable
}

/// In RxSwift, a scheduler without a clock. Here every scheduler has one.
public typealias ImmediateSchedulerType = SchedulerType

extension SchedulerType {
    /// Runs `action` as soon as possible. Disposing the result cancels it, or disposes what it returned.
    public func schedule<State>(_ state: State, action: @escaping (State) -> Disposable) -> Disposable {
        scheduleRelative(state, dueTime: .seconds(0), action: action)
    }

    /// Runs `action` after `dueTime`. Disposing the result cancels it, or disposes what it returned.
    public func scheduleRelative<State>(
        _ state: State, dueTime: RxTimeInterval, action: @escaping (State) -> Disposable
    ) -> Disposable {
        let result = SingleAssignmentDisposable()
        return Disposables.create(after(dueTime) { result.setDisposable(action(state)) }, result)
    }

    /// Runs `action` after `startAfter` and then every `period`, each time with the state it last returned.
    public func schedulePeriodic<State>(
        _ state: State, startAfter: RxTimeInterval, period: RxTimeInterval, action: @escaping (State) -> State
    ) -> Disposable {
        let timer = SerialDisposable()
        var state = state
        func tick() {
            // Scheduled first, so that a slow action does not stretch the period.
            timer.disposable = after(period, tick)
            state = action(state)
        }
        timer.disposable = after(startAfter, tick)
        return timer
    }

    func after(_ interval: RxTimeInterval, _ action: @escaping () -> Void) -> Disposable {
        interval == .never ? Disposables.create() : schedule(after: interval.duration, action)
    }
}
