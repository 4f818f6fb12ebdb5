import FoundationEssentials
import VitrineSupport

/// A day of the Gregorian calendar, in no zone.
public struct CalendarDay: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// In milliseconds.
    package static let length = 86_400_000

    private static let calendar: Calendar = {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        return calendar
    }()

    /// Foundation's calendar turns Julian before 1582. Days repeat every 400 years, so it is asked about later ones.
    private static let lead = (years: 2000, seconds: 5 * 146_097 * 86_400)

    /// Its midnight in UTC.
    public let start: Timestamp

    /// The day that it is in UTC.
    public init(containing time: Timestamp) {
        start = time - (time % Self.length + Self.length) % Self.length
    }

    /// Nil if there is no such day. Year 1 is how some programs write "no date".
    public init?(year: Int, month: Int, day: Int) {
        guard (1000...9999).contains(year), (1...12).contains(month), (1...31).contains(day),
            let date = Self.calendar.date(from: DateComponents(year: year + Self.lead.years, month: month, day: day)),
            day <= 28 || Self.calendar.component(.day, from: date) == day
        else { return nil }
        start = (Int(date.timeIntervalSince1970) - Self.lead.seconds) * 1000
    }

    package var parts: (year: Int, month: Int, day: Int) {
        let parts = Self.calendar.dateComponents([.year, .month, .day], from: date)
        return ((parts.year ?? 0) - Self.lead.years, parts.month ?? 0, parts.day ?? 0)
    }

    /// From 0 for Sunday.
    var weekday: Int { Self.calendar.component(.weekday, from: date) - 1 }

    /// `2025-03-04`
    public var description: String {
        let (year, month, day) = parts
        return "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))"
    }

    /// The day that many later.
    public func adding(days: Int) -> CalendarDay { CalendarDay(containing: start + days * Self.length) }

    /// The month's last day stands in for one that it lacks.
    func adding(months: Int) -> CalendarDay {
        let bounded = min(max(months, -1000 * 12), 9000 * 12)
        let later = Self.calendar.date(byAdding: .month, value: bounded, to: date) ?? date
        return CalendarDay(containing: (Int(later.timeIntervalSince1970) - Self.lead.seconds) * 1000)
    }

    /// Whether it is the earlier day.
    public static func < (lhs: Self, rhs: Self) -> Bool { lhs.start < rhs.start }

    private var date: Date { Date(timeIntervalSince1970: Double(start / 1000 + Self.lead.seconds)) }
}

extension Int {
    package func padded(to width: Int) -> Substring { "000\(self)".suffix(width) }
}
