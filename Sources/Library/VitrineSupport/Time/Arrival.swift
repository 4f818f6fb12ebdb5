import VitrineRx

/// A value's time, and when this process first saw it, so that setting the wall clock back cannot make it younger.
package struct Arrival {
    /// The two clocks are read one after the other, and another machine may have stamped the value.
    private static let tolerance = 1000

    package private(set) var time: Timestamp?
    /// These two are in the scheduler's time.
    private var seenAt = Duration.zero
    private var madeAt = Duration.zero

    package init() {}

    /// Call it whenever the clock may have been set, too. How old the value was when first seen is known only from the
    /// wall clock, which may at first be in need of setting.
    package mutating func note(_ time: Timestamp?, by clock: Clock) {
        let now = clock.scheduler.now
        if time != self.time { (self.time, seenAt) = (time, now) }
        guard let time, now - seenAt < ClockWatch.probation else { return }
        madeAt = min(seenAt, now - (.milliseconds(clock.now()) - .milliseconds(time)))
    }

    /// Its time, or an earlier one if the clock has been set back since.
    package func time(by clock: Clock) -> Timestamp? {
        time.map { time in
            let reckoned = clock.now() - (clock.scheduler.now - madeAt).milliseconds
            return time > reckoned + Self.tolerance ? reckoned : time
        }
    }

    /// Whether it came before that jump of the clock and less than `age` ago, so that it may only look older.
    package func mayBeYounger(than age: Duration, despite jump: Duration?, by clock: Clock) -> Bool {
        time != nil && jump.map { $0 >= seenAt } == true && clock.scheduler.now < seenAt + age
    }
}
