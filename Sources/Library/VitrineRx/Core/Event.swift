/// What an observable sends: any number of `next`, then at most one `error` or `completed`.
@frozen public enum Event<Element> {
    /// An element.
    case next(Element)
    /// The sequence failed.
    case error(any Error)
    /// The sequence ended normally.
    case completed

    init(ending error: (any Error)?) { self = error.map(Event.error) ?? .completed }

    /// Whether this event ends the sequence.
    public var isStopEvent: Bool {
        if case .next = self { false } else { true }
    }

    /// Whether this is `completed`.
    public var isCompleted: Bool {
        if case .completed = self { true } else { false }
    }

    /// The element of a `next` event.
    public var element: Element? {
        if case .next(let element) = self { element } else { nil }
    }

    /// The error of an `error` event.
    public var error: (any Error)? {
        if case .error(let error) = self { error } else { nil }
    }

    /// Transforms the element. A transform that throws gives an `error` event.
    public func map<Result>(_ transform: (Element) throws -> Result) -> Event<Result> {
        switch self {
        case .next(let element):
            do { return .next(try transform(element)) } catch { return .error(error) }
        case .error(let error): return .error(error)
        case .completed: return .completed
        }
    }
}

extension Event: CustomDebugStringConvertible {
    /// `next(1)`, `error(timeout)` or `completed`.
    public var debugDescription: String {
        switch self {
        case .next(let element): "next(\(element))"
        case .error(let error): "error(\(error))"
        case .completed: "completed"
        }
    }
}

/// Something that stands for an event, as `dematerialize()` needs.
public protocol EventConvertible {
    /// The type of the event's element.
    associatedtype Element

    /// The event.
    var event: Event<Element> { get }
}

extension Event: EventConvertible {
    /// This event.
    public var event: Event<Element> { self }
}
