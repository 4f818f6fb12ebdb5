/// Disposes what was put into it when it is released, which ties subscriptions to their owner's life.
public final class DisposeBag {
    private var disposables: [Disposable]

    /// An empty bag.
    public init() { disposables = [] }

    /// A bag that holds `disposables`.
    public init(disposing disposables: Disposable...) { self.disposables = disposables }

    /// A bag that holds `disposables`.
    public init(disposing disposables: [Disposable]) { self.disposables = disposables }

    /// A bag that holds the disposables that `builder` lists.
    public init(@DisposableBuilder builder: () -> [Disposable]) { disposables = builder() }

    deinit {
        for disposable in disposables { disposable.dispose() }
    }

    /// Adds `disposables`, to be disposed in the order they were added.
    public func insert(_ disposables: Disposable...) { insert(disposables) }

    /// Adds `disposables`, to be disposed in the order they were added.
    public func insert(_ disposables: [Disposable]) {
        for disposable in disposables { add(disposable) }
    }

    /// Adds the disposables that `builder` lists.
    public func insert(@DisposableBuilder builder: () -> [Disposable]) { insert(builder()) }

    fileprivate func add(_ disposable: Disposable) {
        if type(of: disposable) != NoDisposable.self { disposables.append(disposable) }
    }

    /// Gathers the disposables of a block, one to a line.
    @resultBuilder public enum DisposableBuilder {
        /// The disposables in their order.
        public static func buildBlock(_ disposables: Disposable...) -> [Disposable] { disposables }
    }
}

extension Disposable {
    /// Has `bag` dispose this when the bag is released.
    public func disposed(by bag: DisposeBag) { bag.add(self) }
}
