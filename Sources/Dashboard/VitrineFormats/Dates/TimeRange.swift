import VitrineSupport

/// The time that a board or a widget looks at, such as from `now-6h` to `now`.
public struct TimeRange: Hashable, Sendable {
    private static let shortest = 1000
    private static let unitNames: [Character: String] = [
        "s": "second", "m": "minute", "h": "hour", "d": "day", "w": "week", "M": "month", "y": "year",
    ]
    private static let periodNames = [
        "now/d now": "Today so far", "now/d now/d": "Today", "now-1d/d now-1d/d": "Yesterday",
        "now/w now": "This week so far", "now-1w/w now-1w/w": "Last week", "now/M now": "This month so far",
        "now-1M/M now-1M/M": "Last month", "now/y now": "This year so far",
    ]

    /// As they were written.
    package let from: String
    package let to: String
    private let zone: Zone
    private var start: TimeExpression
    private var end: TimeExpression
    /// Whether it was over when it was ``pinned(at:)``, so that nothing new can fall into it.
    public private(set) var isPast = false
    /// How much earlier it is than `from` and `to` say, such as `1d`.
    private var shift: String?

    package init(from: String, to: String, in zone: Zone) throws(FormatError) {
        func read(_ text: String) throws(FormatError) -> TimeExpression {
            guard let time = TimeExpression(text, in: zone) else {
                throw FormatError(
                    "\(Suggestion.quoted(text)) is not a time such as now-6h, now/d or 2026-03-04 09:00")
            }
            return time
        }
        (self.from, self.to, self.zone) = (from.stripped, to.stripped, zone)
        (start, end) = (try read(self.from), try read(self.to))
    }

    /// Up to now.
    package init(last length: Duration, in zone: Zone) {
        let seconds = max(length.milliseconds / 1000, 1)
        // One day reads better as 24 hours.
        let units = [("d", 86_400, 2), ("h", 3600, 1), ("m", 60, 1)]
        let (unit, size, _) = units.first { seconds.isMultiple(of: $1) && seconds >= $1 * $2 } ?? ("s", 1, 1)
        (from, to, self.zone) = ("now-\(seconds / size)\(unit)", "now", zone)
        (start, end) = (TimeExpression(secondsAgo: seconds), .now)
    }

    /// How long it is, when the time is `now`.
    public func length(at now: Timestamp) -> Duration {
        let bounds = bounds(at: now)
        return .milliseconds(bounds.upperBound - bounds.lowerBound)
    }

    /// Whether it ends at the present, whenever that is.
    package var endsNow: Bool { end == .now }

    /// Whether it ends before the present.
    package var isBehind: Bool { isPast || shift != nil }

    /// Earlier by such as `1d`, or with `1d/d` across the whole of that day. Nil if that cannot be read.
    package func shifted(by shift: String) -> TimeRange? {
        guard let steps = TimeExpression("now-" + shift, in: zone) else { return nil }
        var earlier = self
        (earlier.start, earlier.end, earlier.shift) = (start.followed(by: steps), end.followed(by: steps), shift)
        return earlier
    }

    /// Such as "Last 6 hours" or "Yesterday". Nil for one that is best told by its times.
    package var title: String? {
        guard shift == nil else { return nil }
        if let name = Self.periodNames["\(from) \(to)"] { return name }
        guard endsNow, from.hasPrefix("now-"), let count = Int(from.dropFirst(4).dropLast()),
            let unit = from.last.flatMap({ Self.unitNames[$0] })
        else { return nil }
        return count == 1 ? "Last \(unit)" : "Last \(count) \(unit)s"
    }

    /// Its first and last moment, when the time is `now`.
    public func bounds(at now: Timestamp) -> ClosedRange<Timestamp> {
        let last = end.time(at: now, in: zone, isEnd: true)
        return min(start.time(at: now, in: zone, isEnd: false), last - Self.shortest)...last
    }

    package func checkOrder(at now: Timestamp) throws(FormatError) {
        guard start.time(at: now, in: zone, isEnd: false) > end.time(at: now, in: zone, isEnd: true) else { return }
        throw FormatError("The range ends before it starts")
    }

    /// With its ends fixed, if it is over.
    package func pinned(at now: Timestamp) -> TimeRange {
        let bounds = bounds(at: now)
        guard bounds.upperBound < now else { return self }
        var past = self
        (past.start, past.end) = (TimeExpression(at: bounds.lowerBound), TimeExpression(at: bounds.upperBound))
        past.isPast = true
        return past
    }

    /// Tells it from any other, also after a restart.
    package var fingerprint: String {
        isPast ? "\(bounds(at: 0))" : "\(from) \(to) \(zone.name)\(shift.map { " -\($0)" } ?? "")"
    }
}
