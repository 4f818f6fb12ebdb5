/// An observable that sends what its observer is given.
public protocol SubjectType: ObservableType {
    /// The type of its observer.
    associatedtype Observer: ObserverType

    /// The side that takes events.
    func asObserver() -> Observer
}
