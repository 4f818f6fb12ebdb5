/// Disposes what was put into it when it is released, which ties subscriptions to their owner's life.
public final class DisposeBag {
    private var disposables: [Disposable]

    /// An empty bag.
    public init() { disposables = [] }

    /// A bag that holds `disposables`.
    public init(disposing disposables: Disposable...) { self.disposables = disposables }

    deinit {
        for disposable in disposables { disposable.dispose() }
    }

    /// Adds `disposables`, to be disposed in the order they were added.
    public func insert(_ disposables: Disposable...) { insert(disposables) }

    /// Adds `disposables`, to be disposed in the order they were added.
    public func insert(_ disposables: [Disposable]) {
        self.disposables += disposables.filter { !($0 is NoDisposable) }
    }
}

extension Disposable {
    /// Has `bag` dispose this when the bag is released.
    public func disposed(by bag: DisposeBag) { bag.insert(self) }
}
