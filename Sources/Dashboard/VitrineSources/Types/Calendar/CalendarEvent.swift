import CVitrineIcal
import VitrineFormats
import VitrineSupport

/// One `VEVENT`: an event, a series, or a change to one of a series' occurrences.
struct CalendarEvent {
    /// Whole days go by the clock, so that they span a change to summer time; the rest is exact.
    struct Length {
        var days = 0
        var milliseconds = 0

        var roughly: Int { days * CalendarDay.length + milliseconds }

        func end(after start: CalendarTime) -> Timestamp {
            start.showing(start.clock + days * CalendarDay.length).instant + milliseconds
        }
    }

    let uid: String?
    let title: String
    let location: String?
    let start: CalendarTime
    let length: Length
    let isCancelled: Bool
    let revision: Int
    let rules: [RecurrenceRule]
    let excludingRules: [RecurrenceRule]
    let extraStarts: [(start: CalendarTime, length: Length?)]
    let excluded: [CalendarTime]
    /// The occurrence that it takes the place of.
    let replaced: CalendarTime?
    let replacesLaterOnes: Bool
    /// Why its times may be wrong, or some missing.
    let doubt: (text: String, mayHideOccurrences: Bool)?

    init?(_ event: IcalComponent, zones: CalendarZones) {
        guard let first = event[ICAL_DTSTART_PROPERTY].first, let given = zones.time(first.time, of: first) else {
            return nil
        }
        func time(_ property: IcalProperty) -> CalendarTime? {
            zones.time(property.time, of: property, unnamed: given.isDate ? nil : given.zone)
        }
        func text(_ kind: icalproperty_kind) -> String? {
            event[kind].first.map(\.text.stripped).flatMap { $0.isEmpty ? nil : $0.cut() }
        }
        let givenEnd = event[ICAL_DTEND_PROPERTY].first.flatMap(time)
        // Some programs swap the two.
        let (start, end) =
            givenEnd.flatMap { $0.isDate == given.isDate && $0.instant < given.instant ? ($0, given) : nil } ?? (
                given, givenEnd
            )
        self.start = start
        (uid, title, location) = (
            text(ICAL_UID_PROPERTY), text(ICAL_SUMMARY_PROPERTY) ?? "", text(ICAL_LOCATION_PROPERTY)
        )
        (isCancelled, revision) = (
            text(ICAL_STATUS_PROPERTY)?.uppercased() == "CANCELLED",
            text(ICAL_SEQUENCE_PROPERTY).flatMap { Int($0) } ?? 0
        )
        length = Length(
            from: start, to: end, or: event[ICAL_DURATION_PROPERTY].first?.duration)
        rules = event[ICAL_RRULE_PROPERTY].compactMap { RecurrenceRule($0, from: start) }
        excludingRules = event[ICAL_EXRULE_PROPERTY].compactMap { RecurrenceRule($0, from: start) }
        extraStarts = event[ICAL_RDATE_PROPERTY].compactMap { property in
            time(property).map { extra in
                (
                    extra,
                    property.period.map {
                        Length(from: extra, to: zones.time($0.end, of: property, unnamed: extra.zone), or: $0.duration)
                    }
                )
            }
        }
        excluded = event[ICAL_EXDATE_PROPERTY].compactMap(time)
        let recurrence = event[ICAL_RECURRENCEID_PROPERTY].first
        (replaced, replacesLaterOnes) = (recurrence.flatMap(time), recurrence?.parameter("RANGE") == "THISANDFUTURE")

        // libical drops a line that it cannot read, and leaves a remark in its place.
        let remarks = event[ICAL_XLICERROR_PROPERTY].map(\.text).filter { $0.hasPrefix("Can't parse") }
        let isEndLost = givenEnd == nil && !event[ICAL_DTEND_PROPERTY].isEmpty
        let lost =
            ["RRULE", "RDATE", "EXDATE", "DTEND", "DURATION"].first { name in
                remarks.contains { $0.contains(" \(name) ") }
            }
            ?? (rules.allSatisfy(\.isUnderstood) ? nil : "RRULE") ?? (isEndLost ? "DTEND" : nil)
        let unknownZone = first.parameter("TZID").flatMap { start.isDate || zones[$0] != nil ? nil : $0 }
        doubt =
            lost.map { ("its \($0) cannot be read", ["RRULE", "RDATE"].contains($0)) }
            ?? unknownZone.map { ("its zone \(Suggestion.quoted($0)) is unknown", false) }
    }
}

extension CalendarEvent.Length {
    fileprivate init(from start: CalendarTime, to end: CalendarTime?, or duration: icaldurationtype?) {
        self.init()
        if let end, start.isDate {
            days = (end.clock - start.clock + CalendarDay.length - 1) / CalendarDay.length
        } else if let end {
            milliseconds = end.instant - start.instant
        } else if let duration, duration.is_neg == 0 {
            days = Int(duration.weeks) * 7 + Int(duration.days)
            milliseconds = ((Int(duration.hours) * 60 + Int(duration.minutes)) * 60 + Int(duration.seconds)) * 1000
        }
        if start.isDate { (days, milliseconds) = (max((roughly + CalendarDay.length - 1) / CalendarDay.length, 1), 0) }
        let century = 36_525
        (days, milliseconds) = (min(days, century), min(max(milliseconds, 0), century * CalendarDay.length))
    }
}
