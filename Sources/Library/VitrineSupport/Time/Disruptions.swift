import VitrineRx

/// This server's own trouble, for which nobody else may be blamed: a pause of the process, a jump of the clock, or a
/// time in which news could not reach it.
///
/// Each question looks at the clocks anew, so the answer is right even in the first timer that runs after a pause.
package final class Disruptions {
    /// The loop has paused if a tick is this late.
    package static let shortestPause = Duration.milliseconds(250)
    /// The longest that anything is excused after the trouble is over.
    package static let longestAftermath = Duration.seconds(600)
    private static let tick = Duration.milliseconds(100)
    /// A pause only delays news. Its aftermath is in proportion, so that a machine that stutters still raises alarms.
    private static let aftermathOfPause = 10

    /// Whether this node is out of touch with its cluster.
    package let isCutOff = BehaviorRelay(value: false)
    /// Emits after the wall clock has jumped.
    package var jumps: Observable<Void> { jumped.asObservable() }
    /// How late each tick was.
    package var lags: Observable<Duration> { lagged.asObservable() }

    private let scheduler: any SchedulerType
    private let clockWatch: ClockWatch
    private let jumped = PublishRelay<Void>()
    private let lagged = PublishRelay<Duration>()
    private let start: Duration
    private var nextTick: Duration?
    private var paused = Duration.zero
    private var pause: (end: Duration, aftermathEnd: Duration)?
    private var outageEnd: Duration?

    package init(clock: Clock) {
        scheduler = clock.scheduler
        clockWatch = ClockWatch(clock)
        start = scheduler.now
    }

    /// Watches for pauses and jumps, and follows the cluster's state, until the result is disposed.
    package func watch(isCutOff cutOff: Observable<Bool>) -> any Disposable {
        let timer = SerialDisposable()
        var knownJump = lastJump
        func tick() {
            nextTick.map { lagged.accept(max(scheduler.now - $0, .zero)) }
            noticePause()
            nextTick = scheduler.now + Self.tick
            timer.disposable = scheduler.schedule(after: Self.tick, tick)
            guard case let jump = lastJump, jump != knownJump else { return }
            knownJump = jump
            jumped.accept(())
        }
        tick()
        let following = cutOff.subscribe(onNext: { [self] in
            if isCutOff.value { outageEnd = scheduler.now }
            isCutOff.accept($0)
        })
        return Disposables.create(timer, following, Disposables.create { self.nextTick = nil })
    }

    /// When a client was last refused or kept waiting. It may have been a job with a push.
    package private(set) var lastRefusal: Duration?

    package func noteRefusal() { lastRefusal = scheduler.now }

    package var lastJump: Duration? { clockWatch.lastJump }

    /// When the last trouble ended, or else when the server started. While it lasts, that is now.
    package var lastEnd: Duration {
        noticePause()
        return isCutOff.value ? scheduler.now : [pause?.end, outageEnd, lastJump].compactMap { $0 }.max() ?? start
    }

    /// Whether trouble lasts, or has been over for less than `patience`.
    package func linger(for patience: Duration) -> Bool {
        noticePause()
        let patience = min(patience, Self.longestAftermath)
        let ends = [outageEnd, lastJump].map { $0.map { $0 + patience } }
        let afterPause = pause.map { min($0.end + patience, $0.aftermathEnd) }
        return isCutOff.value || (ends + [afterPause]).contains { $0.map { scheduler.now < $0 } == true }
    }

    /// Whether a call that was due within the last `age` may have found this server away, and will be made again soon.
    package func mayHaveMissedCall(within age: Duration, thatRecursIn period: Duration) -> Bool {
        let (now, patience) = (scheduler.now, min(period, Self.longestAftermath))
        let absences = [start, lastRefusal].compactMap(\.self)
        return linger(for: patience) || absences.contains { now - $0 < min(age, patience) }
    }

    /// Starts timing something. The result tells whether a pause has made it look much slower than it was, or has
    /// only just ended, when deadlines pass before the replies that were in time are read.
    package func startTiming() -> () -> Bool {
        noticePause()
        let (start, pausedBefore) = (scheduler.now, paused)
        return { [self] in
            noticePause()
            guard let pause, paused > pausedBefore else { return false }
            let now = scheduler.now
            return (paused - pausedBefore) * 4 >= now - start || now - pause.end < Self.shortestPause
        }
    }

    private func noticePause() {
        let now = scheduler.now
        guard let lag = nextTick.map({ now - $0 }), lag >= Self.shortestPause else { return }
        lagged.accept(lag)
        (nextTick, paused) = (now, paused + lag)
        pause = (now, max(pause?.aftermathEnd ?? .zero, now + lag * Self.aftermathOfPause))
    }
}
