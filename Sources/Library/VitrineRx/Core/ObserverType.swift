/// Something that takes events.
public protocol ObserverType {
    /// The type of the elements it takes.
    associatedtype Element

    /// Takes one event.
    func on(_ event: Event<Element>)
}

extension ObserverType {
    /// Sends an element.
    public func onNext(_ element: Element) { on(.next(element)) }

    /// Ends the sequence with an error.
    public func onError(_ error: any Error) { on(.error(error)) }

    /// Ends the sequence normally.
    public func onCompleted() { on(.completed) }

    /// Hides everything about this observer but its element type.
    public func asObserver() -> AnyObserver<Element> { AnyObserver(self) }

    /// An observer that transforms each element and hands it to this one.
    public func mapObserver<Source>(_ transform: @escaping (Source) throws -> Element) -> AnyObserver<Source> {
        AnyObserver { self.on($0.map(transform)) }
    }
}

/// An observer that hands its events to a closure or to another observer.
public struct AnyObserver<Element>: ObserverType {
    /// A closure that takes events.
    public typealias EventHandler = (Event<Element>) -> Void

    private let handler: EventHandler

    /// Hands events to `eventHandler`.
    public init(eventHandler: @escaping EventHandler) { handler = eventHandler }

    /// Hands events to `observer`.
    public init<Observer: ObserverType>(_ observer: Observer) where Observer.Element == Element {
        handler = observer.on
    }

    /// Takes one event.
    public func on(_ event: Event<Element>) { handler(event) }
}
