import VitrineConfig

/// How often a source is fetched, when all is well and when it is not.
public enum Cadence: Equatable, Sendable {
    case once
    case every(Duration)

    static let shortestInterval = Duration.milliseconds(100)
    private static let firstRetry = Duration.seconds(5)

    /// Nil if it is fetched only once.
    public var interval: Duration? {
        if case .every(let interval) = self { interval } else { nil }
    }

    /// The wait after that many failures in a row. It doubles each time, from the interval or five seconds if that is
    /// less, so a slow source recovers soon from a blip and a fast one eases off a struggling server.
    func backOff(afterFailures count: Int) -> Duration {
        let first = min(interval ?? Self.firstRetry, Self.firstRetry)
        let longest = interval.map { max($0, min($0 * 8, .seconds(60))) } ?? .seconds(60)
        return min(first * (1 << min(count - 1, 20)), longest)
    }
}

extension ConfigValue where Value == Cadence {
    /// `once`, or a duration of at least 100ms.
    public static var cadence: Self {
        let shortest = Cadence.shortestInterval
        return .parsed(placeholder: .once, expecting: "\"once\" or a duration of at least 100ms, such as 30s or 5m") {
            $0.lowercased() == "once" ? .once : Duration(written: $0).flatMap { $0 >= shortest ? .every($0) : nil }
        }
    }
}
