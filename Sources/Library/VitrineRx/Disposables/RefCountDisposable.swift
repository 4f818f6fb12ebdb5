/// Disposes what it holds once it is disposed itself, and so are all those that `retain()` gave out.
public final class RefCountDisposable: Cancelable {
    private var held: Disposable?
    private var holders = 1
    private var hasLetGo = false

    /// Holds `disposable`.
    public init(disposable: Disposable) { held = disposable }

    /// Whether what it held has been disposed.
    public var isDisposed: Bool { held == nil }

    /// Puts off the disposal until the result is disposed too.
    public func retain() -> Disposable {
        holders += 1
        return Disposables.create(with: release)
    }

    /// Gives up its own hold.
    public func dispose() {
        guard !hasLetGo else { return }
        hasLetGo = true
        release()
    }

    private func release() {
        holders -= 1
        if holders == 0 { held.take()?.dispose() }
    }
}
