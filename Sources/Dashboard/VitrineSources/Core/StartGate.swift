import VitrineRx
import VitrineSupport

/// Staggers and caps one kind of start, so that a crowd of them neither stalls the loop nor uses up the descriptors.
struct StartGate {
    private let running: TurnQueue
    private let starting: TurnQueue
    private let startTime: Duration
    private let scheduler: any SchedulerType

    /// A start is over when its work is, or after `startTime`. So quick work follows on at once, and slow work does
    /// not hold up the rest.
    init(running: Int, starting: Int, for startTime: Duration, scheduler: any SchedulerType) {
        (self.running, self.starting) = (TurnQueue(width: running), TurnQueue(width: starting))
        (self.startTime, self.scheduler) = (startTime, scheduler)
    }

    /// Work counts as running until its first element. A stream that stays open would keep its place for ever.
    func admit<Value>(_ work: Observable<Value>) -> Observable<Value> {
        running.admit { endTurn in
            // Starts that fail on the spot would otherwise all be made in one turn of the loop.
            let start = Observable.deferred {
                running.count > 1 ? work.delaySubscription(0, scheduler: scheduler) : work
            }
            return starting.admit(start, for: startTime, on: scheduler).do(afterNext: { _ in endTurn() })
        }
    }
}

/// What sources may start at once.
struct StartGates {
    let connections: StartGate
    let programs: StartGate
    /// A filter only computes, so more at once would just make each of them late.
    let filters: StartGate
    let files: StartGate
    /// Nil for the sources that the file names, whose number nobody else decides.
    var upstreams: UpstreamGate?

    init(descriptorLimit limit: Int, scheduler: any SchedulerType) {
        connections = StartGate(
            running: min(limit / 4, 512), starting: 16, for: .milliseconds(20), scheduler: scheduler)
        programs = StartGate(running: min(limit / 32, 128), starting: 2, for: .milliseconds(50), scheduler: scheduler)
        filters = StartGate(running: 4, starting: 2, for: .milliseconds(20), scheduler: scheduler)
        files = StartGate(running: min(limit / 32, 64), starting: 4, for: .milliseconds(50), scheduler: scheduler)
    }
}
