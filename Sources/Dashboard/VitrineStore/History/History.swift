import VitrineRx
import VitrineSupport

/// The past values of widgets. Every node keeps its own.
package final class History {
    /// Samples ride along with the next commit, or have their own after this long. It spares an SD card many writes.
    private static let longestWait = Duration.seconds(5)
    private static let sweepInterval = Duration.seconds(600)

    /// How long samples are kept.
    package var retention = Duration.seconds(30 * 24 * 3600)

    private let database: Database
    private let clock: Clock
    private var unwritten = HistoryBatch()
    private let timer = SerialDisposable()
    private var lastSweep: Duration?
    /// The series that the sweep under way has yet to roll up.
    private var unswept: [Int] = []

    package init(_ database: Database) {
        self.database = database
        clock = database.clock
    }

    /// Adds a sample. It replaces one of the same time, and is ignored if it is not finite.
    package func record(_ value: Double, at time: Timestamp, widget: String, series: String) {
        guard value.isFinite else { return }
        let isFirst = unwritten.isEmpty
        unwritten.add(value, at: time, widget: widget, series: series)
        guard isFirst else { return }
        timer.disposable = clock.scheduler.schedule(after: Self.longestWait) { [database] in database.flush() }
        database.write(inAHurry: false, takeUnwritten)
    }

    /// A widget's series between two times, both included, with at most `limit` points each.
    ///
    /// If any has more, all are summed up in `limit` equal spans from `start`, and a point's time is where its span
    /// begins. Spans without a sample are left out.
    package func samples(
        of widget: String, from start: Timestamp, to end: Timestamp, limit: Int
    ) -> Single<[HistorySeries]> {
        let oldest = oldestKept
        return database.read {
            try HistoryTables($0).samples(of: widget, from: start, to: end, notBefore: oldest, limit: limit)
        }
    }

    /// The newest `limit` points of each of a widget's series, however old.
    package func latest(of widget: String, limit: Int) -> Single<[HistorySeries]> {
        database.read { try HistoryTables($0).latest(of: widget, limit: limit) }
    }

    /// Drops all that has been recorded for a widget so far.
    package func forget(widget: String) {
        let isFirst = unwritten.isEmpty
        unwritten.forget(widget)
        if isFirst { database.write(inAHurry: false, takeUnwritten) }
        database.flush()
    }

    private var oldestKept: Timestamp {
        clock.now() - Int(min(retention, .seconds(1000 * 365 * 24 * 3600)).components.seconds) * 1000
    }

    private func takeUnwritten() -> Database.Write {
        let batch = unwritten
        unwritten = HistoryBatch()
        timer.disposable = Disposables.create()
        return Database.Write {
            try HistoryTables($0).write(batch)
        } finish: { [self] _ in
            sweepIfDue()
        }
    }

    /// Only recording makes the file grow, so recording starts the sweeps and no timer has to.
    private func sweepIfDue() {
        let now = clock.scheduler.now
        guard unswept.isEmpty, lastSweep.map({ now - $0 >= Self.sweepInterval }) ?? true else { return }
        lastSweep = now
        _ = database.read { try HistoryTables($0).everySeries() }.subscribe(
            onSuccess: { [self] series in
                unswept = series
                sweepNext()
            }, onFailure: { _ in })
    }

    /// One series to a commit, so that no push waits for a whole sweep, and through the scheduler, so that a loop
    /// that is stopping does not either.
    private func sweepNext() {
        guard let series = unswept.popLast() else { return }
        let (now, oldest) = (clock.now(), oldestKept)
        database.write { [self] in
            Database.Write {
                try HistoryTables($0).rollUp(series: series, now: now, droppingBefore: oldest)
            } finish: { [self] _ in
                if !unswept.isEmpty { _ = clock.scheduler.schedule(after: .zero, sweepNext) }
            }
        }
    }
}
