import VitrineRx
import VitrineSupport

/// Lets only a few handshakes start in each turn of the loop. Each costs milliseconds of arithmetic there, so hundreds
/// at once would hold up every viewer, and count as each other's latency.
struct HandshakePacer {
    private let scheduler: any SchedulerType
    private let starts = TurnQueue(width: 4)

    init(scheduler: any SchedulerType) {
        self.scheduler = scheduler
    }

    /// Succeeds when the subscriber may start, which is at once unless others have just done so.
    func turn() -> Single<Void> {
        .create { observer in
            starts.enqueue { endTurn in
                _ = scheduler.schedule(after: .milliseconds(1), endTurn)
                observer(.success(()))
            }
        }
    }
}
