import VitrineRx

/// Milliseconds since the epoch.
public typealias Timestamp = Int

/// Both kinds of time: a scheduler for intervals, and the wall clock, which may jump, for telling people when.
package struct Clock {
    package let scheduler: any SchedulerType
    package let now: () -> Timestamp

    package init(scheduler: any SchedulerType, now: @escaping () -> Timestamp) {
        self.scheduler = scheduler
        self.now = now
    }
}

extension Duration {
    /// For arithmetic with timestamps. It saturates, as a duration may come from outside.
    package var milliseconds: Int {
        let (seconds, attoseconds) = min(max(self, .milliseconds(Int.min / 2)), .milliseconds(Int.max / 2)).components
        return Int(seconds * 1000 + attoseconds / 1_000_000_000_000_000)
    }
}

extension Clock {
    /// Emits once, never at once.
    package func after(_ delay: Duration) -> Observable<Void> {
        Observable<Int>.timer(.milliseconds(max(delay.milliseconds, 1)), scheduler: scheduler).map { _ in }
    }
}
