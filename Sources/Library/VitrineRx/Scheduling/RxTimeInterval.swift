/// A span of time, with the cases of `DispatchTimeInterval`.
public enum RxTimeInterval: Sendable, Equatable {
    /// Whole seconds.
    case seconds(Int)
    /// Thousandths of a second.
    case milliseconds(Int)
    /// Millionths of a second.
    case microseconds(Int)
    /// Billionths of a second.
    case nanoseconds(Int)
    /// A time that does not come.
    case never

    /// About 136 years, which any clock can still count in nanoseconds.
    private static let longest = Duration.seconds(1 << 32)

    package init(_ duration: Duration) {
        // In integers, since `rounded()` would need the C maths library linked.
        let (seconds, attoseconds) = min(max(duration, .zero), Self.longest).components
        self = .milliseconds(Int(seconds * 1000 + (attoseconds / 500_000_000_000_000 + 1) / 2))
    }

    /// The same span, kept between zero and about 136 years, which also stands for `never`.
    public var duration: Duration {
        let exact: Duration =
            switch self {
            case .seconds(let count): .seconds(count)
            case .milliseconds(let count): .milliseconds(count)
            case .microseconds(let count): .microseconds(count)
            case .nanoseconds(let count): .nanoseconds(count)
            case .never: Self.longest
            }
        return min(max(exact, .zero), Self.longest)
    }

    /// Whether both are equally long, whatever their units.
    public static func == (lhs: Self, rhs: Self) -> Bool { lhs.duration == rhs.duration }
}

// As up to RxSwift 4, where it was a number of seconds.
extension RxTimeInterval: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    /// So many seconds.
    public init(integerLiteral seconds: Int) { self = .seconds(seconds) }

    /// So many seconds, to the nearest microsecond.
    public init(floatLiteral seconds: Double) {
        self = seconds < 0x1p32 ? .microseconds(Int(max(seconds, 0) * 1e6 + 0.5)) : .never
    }
}
