import VitrineConfig
import VitrineFormats
import VitrineSupport

/// An item's `when`. Hours that cross midnight belong to the day on which they begin.
struct PlayingHours: Equatable {
    private let hours: WeeklyHours
    /// Nil for every date.
    private let dates: [DaySpan]?
    private let exceptions: [DaySpan]

    init(_ keys: ConfigKeys) {
        let spans = ConfigValue<[DaySpan]>.list(of: .daySpan, orOne: true)
        hours = WeeklyHours(keys, orAnyOf: ["dates", "except"])
        dates = keys.optional(
            "dates", spans.validated("it needs a date") { !$0.isEmpty },
            "The only dates: 2027-03-04, 2027-03-04..2027-03-08, or 12-24 in every year.")
        exceptions = keys.optional("except", spans, "Dates to leave out, such as holidays.") ?? []
    }

    /// The span that holds `time`, or else the next within a week.
    func span(atOrAfter time: Timestamp, in zone: Zone) -> Range<Timestamp>? {
        hours.span(atOrAfter: time, in: zone) { day in
            dates?.contains { $0.contains(day) } != false && !exceptions.contains { $0.contains(day) }
        }
    }
}
