import VitrineSupport

/// One end of a time range: `now-6h`, `now-1d/d`, `2026-03-04 09:00`, or milliseconds since 1970.
struct TimeExpression: Hashable, Sendable {
    private enum Unit: Character {
        case second = "s"
        case minute = "m"
        case hour = "h"
        case day = "d"
        case week = "w"
        case month = "M"
        case year = "y"

        /// Nil for those that the calendar decides.
        var length: Int? { [.second: 1000, .minute: 60_000, .hour: 3_600_000][self] }
    }

    private enum Step: Hashable {
        case add(Int, Unit)
        case round(Unit)
    }

    static let possible = 0...DateText.writable.upperBound
    private static let mostSteps = 8

    /// Nil for now.
    private let origin: Timestamp?
    private var steps: [Step] = []

    static let now = TimeExpression(at: nil)

    init(at time: Timestamp?) { origin = time }

    init(secondsAgo seconds: Int) { (origin, steps) = (nil, [.add(-seconds, .second)]) }

    /// A time without a zone is in `zone`.
    init?(_ text: String, in zone: Zone) {
        guard text.hasPrefix("now") else {
            let written = Int(text) == nil ? DateText.read(text) : nil
            guard let time = Int(text) ?? written.map({ $0.date.instant(on: $0.day, in: zone) }),
                Self.possible.contains(time)
            else { return nil }
            origin = time
            if let written, written.date.clock == nil { steps = [.round(.day)] }
            return
        }
        origin = nil
        var rest = text.dropFirst(3)
        while let sign = rest.popFirst() {
            let digits = rest.prefix(while: \.isNumber)
            rest = rest.dropFirst(digits.count)
            guard let unit = rest.popFirst().flatMap(Unit.init), steps.count < Self.mostSteps else { return nil }
            switch (sign, Int32(digits).map(Int.init)) {
            case ("/", _) where digits.isEmpty: steps.append(.round(unit))
            case ("-", let count?): steps.append(.add(-count, unit))
            // An address turns a plus that is not encoded into a space.
            case ("+", let count?), (" ", let count?): steps.append(.add(count, unit))
            default: return nil
            }
        }
    }

    /// With the steps of `other` after its own.
    func followed(by other: TimeExpression) -> TimeExpression {
        var later = self
        later.steps += other.steps
        return later
    }

    /// As the end of a range, `now/d` is today's last millisecond rather than its first.
    func time(at now: Timestamp, in zone: Zone, isEnd: Bool) -> Timestamp {
        steps.reduce(origin ?? now) { time, step in
            switch step {
            case .add(let count, let unit): return Self.adding(count, unit, to: time, in: zone)
            case .round(let unit):
                let start = Self.start(of: unit, at: time, in: zone)
                // A day that begins with a change of the clocks starts at 01:00, and the next one does not.
                return isEnd ? Self.start(of: unit, at: Self.adding(1, unit, to: start, in: zone), in: zone) - 1 : start
            }
        }
    }

    private static func adding(_ count: Int, _ unit: Unit, to time: Timestamp, in zone: Zone) -> Timestamp {
        let clamp = { min(max($0, possible.lowerBound), possible.upperBound) }
        if let length = unit.length { return clamp(time + count * length) }
        let (clock, day) = (time + zone.offset(at: time), zone.day(at: time))
        let later =
            switch unit {
            case .month, .year: day.adding(months: unit == .year ? count * 12 : count)
            default: day.adding(days: unit == .week ? count * 7 : count)
            }
        return clamp(zone.instant(showing: clamp(later.start + clock - day.start)))
    }

    private static func start(of unit: Unit, at time: Timestamp, in zone: Zone) -> Timestamp {
        if let length = unit.length { return time - (time + zone.offset(at: time)) % length }
        let day = zone.day(at: time)
        let first =
            switch unit {
            case .week: day.adding(days: -(day.weekday + 7 - zone.firstWeekday) % 7)
            case .month: day.adding(days: 1 - day.parts.day)
            case .year: day.adding(days: 1 - day.parts.day).adding(months: 1 - day.parts.month)
            default: day
            }
        return zone.instant(showing: first.start)
    }
}
