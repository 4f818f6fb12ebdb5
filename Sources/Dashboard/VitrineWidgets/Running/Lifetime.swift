import VitrineSupport

/// The time in which a value is not stale.
struct Lifetime {
    let arrival: Arrival
    let length: Duration
    /// By the wall clock as it is set now.
    let end: Timestamp

    /// Nil for a value that never goes stale, or has no time.
    init?(of arrival: Arrival, lasting length: Duration?, by clock: Clock) {
        guard let length, let start = arrival.time(by: clock) else { return nil }
        (self.arrival, self.length, end) = (arrival, length, start + length.milliseconds)
    }
}
