/// What an observable sends: any number of `next`, then at most one `error` or `completed`.
@frozen public enum Event<Element> {
    /// An element.
    case next(Element)
    /// The sequence failed.
    case error(any Error)
    /// The sequence ended normally.
    case completed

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

/// The errors that operators and subjects raise themselves.
public enum RxError: Error {
    /// `timeout` waited in vain.
    case timeout
    /// `asSingle` saw the sequence complete without an element.
    case noElements
    /// `asSingle` saw a second element.
    case moreThanOneElement
}
