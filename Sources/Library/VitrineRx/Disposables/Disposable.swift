/// A subscription or other resource that can be given up.
public protocol Disposable {
    /// Gives the resource up. Later calls do nothing.
    func dispose()
}

/// A disposable that knows whether it has been disposed.
public protocol Cancelable: Disposable {
    /// Whether `dispose()` has been called.
    var isDisposed: Bool { get }
}

/// Makes disposables.
public enum Disposables {
    /// A disposable that does nothing.
    public static func create() -> Disposable { NoDisposable() }

    /// A disposable that calls `dispose` the first time it is disposed.
    public static func create(with dispose: @escaping () -> Void) -> Cancelable { ClosureDisposable(dispose) }

    /// A disposable that disposes all of `disposables`, in order.
    public static func create(_ disposables: Disposable...) -> Cancelable { create(disposables) }

    /// A disposable that disposes all of `disposables`, in order.
    public static func create(_ disposables: [Disposable]) -> Cancelable { GroupDisposable(disposables) }
}

struct NoDisposable: Disposable {
    func dispose() {}
}

private final class ClosureDisposable: Cancelable {
    private var action: (() -> Void)?

    init(_ action: @escaping () -> Void) { self.action = action }

    var isDisposed: Bool { action == nil }

    func dispose() { action.take()?() }
}

private final class GroupDisposable: Cancelable {
    private var members: [Disposable]?

    init(_ members: [Disposable]) { self.members = members }

    var isDisposed: Bool { members == nil }

    func dispose() {
        for member in members.take() ?? [] { member.dispose() }
    }
}
