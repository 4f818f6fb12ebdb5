import VitrineRx

/// A value's time, and when this process first saw it. However the wall clock is set back, it is at least that old.
package struct Arrival {
    /// The two clocks are read one after the other, and another machine may have stamped the value.
    private static let tolerance = 1000

    package private(set) var time: Timestamp?
    /// In the scheduler's time.
    package private(set) var seenAt = Duration.zero

    package init() {}

    package mutating func note(_ time: Timestamp?, by clock: Clock) {
        if time != self.time { (self.time, seenAt) = (time, clock.scheduler.now) }
    }

    /// Its time, or an earlier one if the clock has been set back since.
    package func time(by clock: Clock) -> Timestamp? {
        time.map { time in
            let seen = clock.now() - (clock.scheduler.now - seenAt).milliseconds
            return time - seen > Self.tolerance ? seen : time
        }
    }
}
