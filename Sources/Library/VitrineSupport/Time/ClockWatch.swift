import VitrineRx

/// Notices that the wall clock has been set, by comparing it with the monotonic one whenever it is asked.
package final class ClockWatch {
    private static let tolerance = 2000
    /// A machine that starts with a wrong clock has had it set by then, if it ever will.
    static let probation = Duration.seconds(30 * 60)

    private let clock: Clock
    private let start: Duration
    private var offset: Int
    private var jump: Duration?

    package init(_ clock: Clock) {
        self.clock = clock
        start = clock.scheduler.now
        offset = clock.now() - start.milliseconds
    }

    /// When a jump was last noticed, in the scheduler's time.
    package var lastJump: Duration? {
        let now = clock.scheduler.now
        let current = clock.now() - now.milliseconds
        if abs(current - offset) > Self.tolerance { jump = now }
        offset = current
        return jump
    }

    /// Whether the clock has run evenly for so long that something may be deleted on its word.
    package var isTrusted: Bool { steadyTime >= Self.probation }

    /// The same for one moment that it says is past. Having seen the clock run through that moment is proof too.
    package func isSurelyPast(_ time: Timestamp) -> Bool {
        time <= clock.now() && (isTrusted || time > clock.now() - steadyTime.milliseconds)
    }

    private var steadyTime: Duration {
        let since = lastJump ?? start
        return clock.scheduler.now - since
    }
}
