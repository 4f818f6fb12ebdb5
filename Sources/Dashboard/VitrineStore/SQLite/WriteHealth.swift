import VitrineRx
import VitrineSupport

/// Tells the operator once when commits start to fail, and once when they work again.
struct WriteHealth {
    /// On a nearly full disk small commits succeed between the large ones that fail, which is no recovery.
    private static let probation = Duration.seconds(60)

    private let scheduler: any SchedulerType
    private let log: Log
    private var lastFailure: Duration?
    private(set) var successes = 0
    private(set) var failures = 0

    init(scheduler: any SchedulerType, log: Log) {
        self.scheduler = scheduler
        self.log = log
    }

    /// Counts a commit, and returns what to tell those who took part in it if it failed.
    mutating func note(_ result: Result<Void, any Error>) -> StoreError? {
        guard case .failure(let cause) = result else {
            successes += 1
            if let lastFailure, scheduler.now - lastFailure >= Self.probation {
                log.info("storage works again")
                self.lastFailure = nil
            }
            return nil
        }
        let error =
            (cause as? SQLiteError)?.isLackOfRoom == true
            ? StoreError(.full, "the data folder's disk is full or failing (\(cause)); free some space on it")
            : StoreError(.unavailable, "cannot write to the database (\(cause)); check the data folder")
        if lastFailure == nil {
            log.warning("\(error). Viewing goes on, but pushes are refused and history is not stored")
        }
        failures += 1
        lastFailure = scheduler.now
        return error
    }
}
