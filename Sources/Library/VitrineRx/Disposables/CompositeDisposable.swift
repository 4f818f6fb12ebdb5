/// A group of disposables that members can join and leave.
public final class CompositeDisposable: Cancelable {
    /// Names a member, for removing it.
    public struct DisposeKey {
        fileprivate let place: BagKey
    }

    private var members = Bag<Disposable>()

    /// Whether `dispose()` has been called.
    public private(set) var isDisposed = false

    /// A group of `disposables`.
    public init(disposables: [Disposable]) {
        for disposable in disposables { _ = members.insert(disposable) }
    }

    /// A group of `disposables`.
    public convenience init(_ disposables: Disposable...) { self.init(disposables: disposables) }

    /// The number of members.
    public var count: Int { members.count }

    /// Adds a member. If the group is already disposed, disposes it instead and returns nil.
    @discardableResult
    public func insert(_ disposable: Disposable) -> DisposeKey? {
        guard !isDisposed else {
            disposable.dispose()
            return nil
        }
        return DisposeKey(place: members.insert(disposable))
    }

    /// Removes a member and disposes it.
    public func remove(for key: DisposeKey) { members.remove(key.place)?.dispose() }

    /// Disposes all members, in the order they joined.
    public func dispose() {
        isDisposed = true
        members.removeAll().each { $0.dispose() }
    }
}
