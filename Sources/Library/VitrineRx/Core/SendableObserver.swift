/// The sending side of a subject, a relay or an observer, which can be handed to another thread or task.
public struct SendableObserver<Element: Sendable>: ObserverType, @unchecked Sendable {
    private let handler: Handler<Element>

    fileprivate init(_ handler: @escaping Handler<Element>) { self.handler = callableFromAnyThread(handler) }

    /// Takes `event` to the loop.
    public func on(_ event: Event<Element>) { handler(event) }
}

extension ObserverType where Element: Sendable {
    /// An observer that any thread may send to. Ask for it on the loop.
    public func asSendable() -> SendableObserver<Element> { SendableObserver(on) }
}

extension RelayType where Element: Sendable {
    /// An observer that any thread may send elements to. Ask for it on the loop.
    public func asSendable() -> SendableObserver<Element> {
        SendableObserver { event in
            if case .next(let element) = event { accept(element) }
        }
    }
}
