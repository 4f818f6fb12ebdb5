import CVitrineIcal
import VitrineFormats
import VitrineSupport

/// An `RRULE`. libical steps through it on a clock without a zone, so that 09:00 stays 09:00 in summer.
struct RecurrenceRule {
    /// For one rule. libical looks for the next match without a break, and some rules never have one.
    private static let mostSteps = 600_000
    private static let mostStarts = 5000

    private let lib: LibIcal
    private let rule: icalrecurrencetype
    private let first: Timestamp
    /// On its own clock.
    private let last: Timestamp?
    /// Nil for months and years, which differ in length.
    private let unit: Int?

    /// The values of each of its parts, such as `BYDAY`.
    private let parts: [Substring: [Substring]]

    init?(_ property: IcalProperty, from start: CalendarTime) {
        guard let rule = property.rule else { return nil }
        (lib, self.rule, first) = (property.lib, rule, start.clock)
        let pairs = property.text.split(separator: ";").map { $0.split(separator: "=") }
        parts = Dictionary(pairs.compactMap { pair in pair.first.map { ($0, pair.last?.split(separator: ",") ?? []) } })
        { $1 }
        last = rule.until.clock.map { until in
            // A date is meant to the end of its day.
            rule.until.is_date != 0
                ? until + CalendarDay.length - 1000
                : rule.until.zone == nil ? until : until + start.zone.offset(at: until)
        }
        unit =
            switch rule.freq {
            case ICAL_SECONDLY_RECURRENCE: 1000
            case ICAL_MINUTELY_RECURRENCE: 60_000
            case ICAL_HOURLY_RECURRENCE: 3_600_000
            case ICAL_DAILY_RECURRENCE: CalendarDay.length
            case ICAL_WEEKLY_RECURRENCE: 7 * CalendarDay.length
            default: nil
            }
    }

    /// libical 3 takes some rules, and then gives the wrong days for them.
    var isUnderstood: Bool {
        let countsFromEnd = ((parts["BYMONTHDAY"] ?? []) + (parts["BYYEARDAY"] ?? [])).contains { $0.hasPrefix("-") }
        let picksTimes = ["BYHOUR", "BYMINUTE", "BYSECOND"].contains { parts[$0] != nil }
        let isFridayThe13th =
            rule.freq == ICAL_YEARLY_RECURRENCE && parts["BYMONTH"] == nil && parts["BYDAY"] != nil
            && parts["BYMONTHDAY"] != nil
        guard parts["BYWEEKNO"] == nil, !isFridayThe13th else { return false }
        guard let unit else { return parts["BYSETPOS"] == nil || !picksTimes }
        return parts["BYSETPOS"] == nil && !countsFromEnd
            && !(picksTimes && unit < CalendarDay.length && rule.interval > 1)
    }

    var reachesItsStart: Bool { last.map { $0 >= first } ?? true }

    /// Its starts between two times of its own clock, and whether those are all.
    func starts(in wanted: ClosedRange<Timestamp>) -> (starts: [Timestamp], areAll: Bool) {
        var (from, until) = (first, min(last ?? .max, wanted.upperBound))
        guard until >= max(first, wanted.lowerBound) else { return ([], true) }
        var areAll = true
        if let step = unit.map({ $0 * max(Int(rule.interval), 1) }) {
            // Unless they are counted, the occurrences of the years between need not be gone through.
            if rule.count == 0 { from += max((wanted.lowerBound - first) / step - 1, 0) * step }
            let triesInAStep = ["BYDAY", "BYHOUR", "BYMINUTE", "BYSECOND"].map { max(parts[$0[...]]?.count ?? 1, 1) }
                .reduce(1, *)
            let steps = Self.mostSteps / triesInAStep
            if (until - from) / step > steps { (until, areAll) = (from + step * steps, false) }
        }
        var bounded = rule
        (bounded.count, bounded.until) = (0, icaltimetype(clock: until))
        guard let iterator = lib.icalrecur_iterator_new(bounded, icaltimetype(clock: from)) else { return ([], areAll) }
        defer { lib.icalrecur_iterator_free(iterator) }

        var starts: [Timestamp] = []
        for count in 1...Self.mostSteps where starts.count < Self.mostStarts {
            guard let next = lib.icalrecur_iterator_next(iterator).clock else { return (starts, areAll) }
            if wanted.contains(next) { starts.append(next) }
            if count == rule.count { return (starts, true) }
        }
        return (starts, false)
    }
}
