/// Stands in for a disposable that does not exist yet, so that it can be disposed early.
public final class SingleAssignmentDisposable: Cancelable {
    private var assigned: Disposable?

    /// Whether `dispose()` has been called.
    public private(set) var isDisposed = false

    /// Starts out holding nothing.
    public init() {}

    /// Gives it its disposable. One that comes second, or after `dispose()`, is disposed at once.
    public func setDisposable(_ disposable: Disposable) {
        if isDisposed || assigned != nil { disposable.dispose() } else { assigned = disposable }
    }

    /// Disposes its disposable, now or when that arrives.
    public func dispose() {
        isDisposed = true
        assigned.take()?.dispose()
    }
}
