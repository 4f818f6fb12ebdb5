/// A subscription or other resource that can be given up.
public protocol Disposable {
    /// Gives the resource up. Later calls do nothing.
    func dispose()
}
