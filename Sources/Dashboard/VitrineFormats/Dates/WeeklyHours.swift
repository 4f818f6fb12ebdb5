import VitrineConfig
import VitrineSupport

/// The same hours on some days of each week, by the clocks of a zone.
package struct WeeklyHours: Equatable, Sendable {
    private static let dayNames = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"]

    /// Those on which it begins, from 0 for Sunday.
    private let days: Set<Int>
    /// In milliseconds after the day's midnight. The end may lie in the next day.
    private let start: Int
    private let end: Int

    /// One of its own keys has to be there, or any of `others`.
    package init(_ keys: ConfigKeys, orAnyOf others: [String] = []) {
        let names = Self.dayNames.enumerated().flatMap { [(String($1.prefix(3)), $0), ($1, $0)] }
        let named = keys.optional(
            "days", .list(of: .choice(among: names, called: "days"), orOne: true),
            "The days on which it begins; every day if unset.")
        let from = keys.optional("from", .timeOfDay, "When it begins, such as 22:00; at midnight if unset.") ?? 0
        let to = keys.optional("to", .timeOfDay, "When it ends, which may be the next morning; at midnight if unset.")
        (days, start) = (Set(named ?? Array(0..<7)), from)
        end = to.map { $0 > from ? $0 : $0 + CalendarDay.length } ?? CalendarDay.length
        if to == from { keys.reject("to", "it is the same as \"from\"; for whole days, leave both out") }
        if named?.isEmpty == true, !others.isEmpty { keys.reject("days", "it needs a day") }
        if !(["days", "from", "to"] + others).contains(where: keys.has) {
            keys.reject("give \"days\", or \"from\" and \"to\"")
        }
    }

    /// The span that holds `time`, or else the next within a week, of those that begin on a day that `counts`.
    package func span(
        atOrAfter time: Timestamp, in zone: Zone, on counts: (CalendarDay) -> Bool = { _ in true }
    ) -> Range<Timestamp>? {
        let today = zone.day(at: time)
        return (-1...7).map(today.adding(days:)).filter { days.contains($0.weekday) && counts($0) }.lazy.compactMap {
            day in
            let (from, to) = (zone.instant(reaching: day.start + start), zone.instant(reaching: day.start + end))
            return from < to && time < to ? from..<to : nil
        }.first
    }
}

extension ConfigValue where Value == Int {
    fileprivate static var timeOfDay: Self {
        parsed(placeholder: 0, expecting: "a time of day on the 24-hour clock, such as 08:00 or 22:30") { text in
            let parts = text.split(separator: ":", omittingEmptySubsequences: false)
            guard parts.count == 2, parts[1].count == 2, let hour = UInt8(parts[0]), let minute = UInt8(parts[1]),
                minute < 60, hour < 24 || hour == 24 && minute == 0
            else { return nil }
            return (Int(hour) * 60 + Int(minute)) * 60_000
        }
    }
}
