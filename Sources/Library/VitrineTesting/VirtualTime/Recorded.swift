import VitrineRx

/// A moment of virtual time, in ticks.
public typealias TestTime = Int

/// A value and the virtual time at which it came.
public struct Recorded<Value>: CustomDebugStringConvertible {
    /// When it came.
    public let time: TestTime
    /// What came.
    public let value: Value

    /// `value` at `time`.
    public init(time: TestTime, value: Value) {
        self.time = time
        self.value = value
    }

    /// `next(1) @ 210`
    public var debugDescription: String { "\(value) @ \(time)" }

    /// An element at `time`.
    public static func next<Element>(_ time: TestTime, _ element: Element) -> Self where Value == Event<Element> {
        Recorded(time: time, value: .next(element))
    }

    /// A failure at `time`.
    public static func error<Element>(_ time: TestTime, _ error: any Error, _: Element.Type = Element.self) -> Self
    where Value == Event<Element> {
        Recorded(time: time, value: .error(error))
    }

    /// Completion at `time`.
    public static func completed<Element>(_ time: TestTime, _: Element.Type = Element.self) -> Self
    where Value == Event<Element> {
        Recorded(time: time, value: .completed)
    }

    /// An array of `events`, for where the compiler cannot tell the type of a literal.
    public static func events<Element>(_ events: Self...) -> [Self] where Value == Event<Element> { events }
}

extension Recorded: Equatable where Value: Equatable {}

extension Event: Equatable where Element: Equatable {
    /// Compares elements by value, and errors by their type and description.
    public static func == (lhs: Self, rhs: Self) -> Bool {
        switch (lhs, rhs) {
        case (.next(let left), .next(let right)): left == right
        case (.error(let left), .error(let right)): type(of: left) == type(of: right) && "\(left)" == "\(right)"
        case (.completed, .completed): true
        default: false
        }
    }
}

/// When an observer subscribed, and when it let go.
public struct Subscription: Hashable, Sendable, CustomDebugStringConvertible {
    /// When it subscribed.
    public let subscribe: TestTime
    /// When it let go, or `Int.max` if it has not.
    public let unsubscribe: TestTime

    /// A subscription from `subscribe` to `unsubscribe`, or one that is still in place.
    public init(_ subscribe: TestTime, _ unsubscribe: TestTime = .max) {
        self.subscribe = subscribe
        self.unsubscribe = unsubscribe
    }

    /// `(200, 1000)` or `(200, infinity)`.
    public var debugDescription: String { "(\(subscribe), \(unsubscribe == .max ? "infinity" : "\(unsubscribe)"))" }
}
