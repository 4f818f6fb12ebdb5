import Glibc
import VitrineRx

/// Milliseconds since the epoch.
package typealias Timestamp = Int

/// Both kinds of time: a scheduler for intervals, and the wall clock, which may jump, for telling people when.
package struct Clock {
    package let scheduler: any SchedulerType
    package let now: () -> Timestamp

    package init(scheduler: any SchedulerType, now: @escaping () -> Timestamp) {
        self.scheduler = scheduler
        self.now = now
    }
}

extension EventLoop {
    /// This loop and the system's wall clock.
    package var clock: Clock {
        Clock(scheduler: self) {
            var time = timespec()
            clock_gettime(CLOCK_REALTIME, &time)
            return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
        }
    }
}

extension Duration {
    /// For arithmetic with timestamps. It saturates, as a duration may come from outside.
    package var milliseconds: Int {
        let (seconds, attoseconds) = min(max(self, .milliseconds(Int.min / 2)), .milliseconds(Int.max / 2)).components
        return Int(seconds * 1000 + attoseconds / 1_000_000_000_000_000)
    }
}
