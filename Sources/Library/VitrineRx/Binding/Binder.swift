/// An observer that applies elements to an object that it holds weakly, such as a view or a delegate.
public struct Binder<Value>: ObserverType {
    private let apply: ((Value) -> Void)?

    /// Calls `binding` with `target` and each element, for as long as the target lives.
    public init<Target: AnyObject>(_ target: Target, binding: @escaping (Target, Value) -> Void) {
        apply = weakly(target, binding).map(callableFromAnyThread)
    }

    /// The same, in a later turn of `scheduler` unless that is `MainScheduler.instance`.
    public init<Target: AnyObject>(
        _ target: Target, scheduler: SchedulerType, binding: @escaping (Target, Value) -> Void
    ) {
        let now = Binder(target, binding: binding)
        let isImmediate = (scheduler as? MainScheduler)?.isImmediate == true
        apply =
            isImmediate
            ? now.apply : callableFromAnyThread { value in _ = scheduler.schedule(after: .zero) { now.onNext(value) } }
    }

    /// Applies an element. Completion is ignored, and an error is printed.
    public func on(_ event: Event<Value>) {
        switch event {
        case .next(let value): apply?(value)
        case .error(let error): reportUnhandled(error)
        case .completed: break
        }
    }
}
