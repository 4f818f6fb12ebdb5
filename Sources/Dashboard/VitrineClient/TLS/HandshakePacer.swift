import VitrineRx

/// Lets only a few handshakes start in each turn of the loop. Each costs milliseconds of arithmetic there, so hundreds
/// at once would hold up every viewer, and count as each other's latency.
final class HandshakePacer {
    private static let startsPerTurn = 4

    private let scheduler: any SchedulerType
    private var waiting: [(place: Cancelable, start: () -> Void)] = []
    private var startCount = 0

    init(scheduler: any SchedulerType) {
        self.scheduler = scheduler
    }

    /// Succeeds when the subscriber may start, which is at once unless others have just done so.
    func turn() -> Single<Void> {
        .create { [self] observer in
            let place = Disposables.create {}
            waiting.append((place, { observer(.success(())) }))
            admit()
            return place
        }
    }

    private func admit() {
        while startCount < Self.startsPerTurn, !waiting.isEmpty {
            let next = waiting.removeFirst()
            guard !next.place.isDisposed else { continue }
            if startCount == 0 { _ = scheduler.schedule(after: .milliseconds(1), beginTurn) }
            startCount += 1
            next.start()
        }
    }

    private func beginTurn() {
        startCount = 0
        admit()
    }
}
