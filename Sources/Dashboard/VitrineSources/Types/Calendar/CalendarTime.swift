import VitrineFormats
import VitrineSupport

/// A date, or a time on the clocks of a zone.
struct CalendarTime {
    /// As if in UTC.
    let clock: Timestamp
    let isDate: Bool
    let zone: any ZoneOffsets

    /// Where it was written in UTC, since the clock shows some times twice.
    var given: Timestamp?

    var instant: Timestamp { given ?? zone.instant(showing: clock) }

    func showing(_ clock: Timestamp) -> CalendarTime {
        clock == self.clock ? self : CalendarTime(clock: clock, isDate: isDate, zone: zone)
    }

    /// What its own zone's clocks show at another time.
    func clock(at other: CalendarTime) -> Timestamp {
        other.isDate ? other.clock : other.instant + zone.offset(at: other.instant)
    }
}
