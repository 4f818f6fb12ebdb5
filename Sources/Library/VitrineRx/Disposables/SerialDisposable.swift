/// Holds one disposable at a time, and disposes each when the next takes its place.
public final class SerialDisposable: Cancelable {
    private var current: Disposable?
    private var generation = 0

    /// Whether `dispose()` has been called.
    public private(set) var isDisposed = false

    /// Starts out holding nothing.
    public init() {}

    /// What it holds. One that is set after `dispose()` is disposed at once.
    public var disposable: Disposable {
        get { current ?? Disposables.create() }
        set {
            guard !isDisposed else { return newValue.dispose() }
            generation &+= 1
            let previous = current.take()
            current = newValue
            previous?.dispose()
        }
    }

    /// Disposes what it holds, and whatever it is given later.
    public func dispose() {
        isDisposed = true
        current.take()?.dispose()
    }

    /// Disposes what it holds before it calls `acquire`, whose result yields to any that is set meanwhile.
    func replace(with acquire: () -> Disposable) {
        generation &+= 1
        let expected = generation
        current.take()?.dispose()
        let acquired = acquire()
        if generation == expected { disposable = acquired } else { acquired.dispose() }
    }

    func clear() { disposable = Disposables.create() }
}
