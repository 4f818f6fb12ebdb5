import VitrineRx
import VitrineSupport

/// The past values of widgets. Every node keeps its own.
///
/// A series' points lie together in the file, so storing one sample of each would dirty a page for each. Samples
/// therefore stay in memory, with a copy in the journal, until a sweep files some minutes' worth at once.
package final class History {
    private static let longestWait = Duration.seconds(5)
    private static let sweepInterval = Duration.seconds(15 * 60)
    /// So many samples in memory start a sweep early, and are dropped if it cannot store them.
    private static let mostRecent = 500_000

    /// How long samples are kept.
    package var retention = Duration.seconds(30 * 24 * 3600)

    private let database: Database
    private let clock: Clock
    private let clockWatch: ClockWatch
    private var recent: [String: Samples]
    private var recentCount: Int
    private var unjournalled: [(series: SeriesName, sample: Sample)] = []
    /// How many deletions of each widget's past are under way.
    private var forgetting: [String: Int] = [:]
    private let timer = SerialDisposable()
    private var lastSweep: Duration
    private var isSweeping = false

    package init(_ database: Database) {
        self.database = database
        (clock, clockWatch) = (database.clock, ClockWatch(database.clock))
        recent = (try? HistoryJournal(database.reader).replay()) ?? [:]
        recentCount = recent.values.reduce(0) { $0 + $1.count }
        lastSweep = clock.scheduler.now
    }

    /// Adds a sample. It replaces one of the same time, and is ignored if it is not finite.
    package func record(_ value: Double, at time: Timestamp, widget: String, series: String) {
        let sample = Sample(time: time, value: value)
        guard value.isFinite, recent[widget, default: Samples()].add(sample, to: series) else { return }
        recentCount += 1
        unjournalled.append((SeriesName(widget: widget, name: series), sample))
        guard unjournalled.count == 1 else { return }
        timer.disposable = clock.scheduler.schedule(after: Self.longestWait) { [weak self] in
            _ = self?.save().subscribe()
        }
    }

    /// Writes what has been recorded without waiting for more. It succeeds once that is done or has failed.
    package func save() -> Single<Void> {
        .create { [self] observer in
            guard !unjournalled.isEmpty else { return Single.just(()).subscribe(observer) }
            database.write { [self] in
                let samples = unjournalled
                unjournalled = []
                return Database.Write {
                    try HistoryJournal($0).append(samples)
                } finish: { [self] _ in
                    observer(.success(()))
                    sweepIfDue()
                }
            }
            return Disposables.create()
        }
    }

    /// Files every sample, as the database closes.
    package func close() {
        let all = recentSeries.map { ($0, samples(of: $0)) }
        database.write {
            Database.Write { connection in
                for (series, samples) in all { try HistoryTables(connection).file(samples, under: series) }
                try HistoryJournal(connection).drop(through: .max)
            }
        }
    }

    /// A widget's series between two times, both included, with at most `limit` points each.
    ///
    /// If any has more, all are summed up in `limit` equal spans from `start`, and a point's time is where its span
    /// begins. Spans without a sample are left out.
    package func samples(
        of widget: String, from start: Timestamp, to end: Timestamp, limit: Int
    ) -> Single<[HistorySeries]> {
        read(widget) { [oldestKept] in try $0.samples(from: start, to: end, notBefore: oldestKept, limit: limit) }
    }

    /// The same for just one of its series, which may have no points.
    package func samples(of widget: String, named name: String, in span: ClosedRange<Timestamp>, limit: Int) -> Single<
        HistorySeries
    > {
        read(widget) { [oldestKept] reader in
            var reader = reader
            reader.only = name
            return try reader.samples(from: span.lowerBound, to: span.upperBound, notBefore: oldestKept, limit: limit)
        }
        .map { $0.first ?? HistorySeries(name: name, points: []) }
    }

    /// The newest `limit` points of each of a widget's series, however old.
    package func latest(of widget: String, limit: Int) -> Single<[HistorySeries]> {
        read(widget) { try $0.latest(limit: limit) }
    }

    /// The most time that one point of that age stands for. Both are in milliseconds.
    package static func grain(atAge age: Int) -> Int { HistoryTables.tiers.last { $0.age <= age }?.step ?? 0 }

    /// Drops all that has been recorded for a widget so far.
    package func forget(widget: String) {
        recentCount -= recent.removeValue(forKey: widget)?.count ?? 0
        unjournalled.removeAll { $0.series.widget == widget }
        forgetting[widget, default: 0] += 1
        database.write { [self] in
            Database.Write {
                try HistoryTables($0).forget(widget: widget)
            } finish: { [self] _ in
                forgetting[widget] = forgetting[widget].flatMap { $0 > 1 ? $0 - 1 : nil }
            }
        }
    }

    private var oldestKept: Timestamp {
        clock.now() - Int(min(retention, .seconds(1000 * 365 * 24 * 3600)).components.seconds) * 1000
    }

    private var recentSeries: [SeriesName] {
        recent.flatMap { widget, samples in samples.names.map { SeriesName(widget: widget, name: $0) } }
    }

    private func samples(of series: SeriesName) -> [Sample] { recent[series.widget]?[series.name] ?? [] }

    private func read(_ widget: String, _ query: @escaping @Sendable (HistoryReader) throws -> [HistorySeries])
        -> Single<[HistorySeries]>
    {
        database.read { [self] in
            let (recent, isForgotten) = (recent[widget] ?? Samples(), forgetting[widget] != nil)
            return { try query(HistoryReader(widget: widget, recent: recent, connection: isForgotten ? nil : $0)) }
        }
    }

    // MARK: Sweeps

    /// Only recording makes the file grow, so recording starts the sweeps and no timer has to.
    private func sweepIfDue() {
        let now = clock.scheduler.now
        guard !isSweeping, now - lastSweep >= Self.sweepInterval || recentCount > Self.mostRecent else { return }
        (lastSweep, isSweeping) = (now, true)
        let survey = database.read {
            { (try $0.integer("SELECT " + HistoryJournal.lastBatch), try HistoryTables($0).everySeries()) }
        }
        _ = survey.catchAndReturn((0, [])).subscribe(onSuccess: { [self] lastBatch, stored in
            let unstored = recentSeries.filter { [known = Set(stored)] in !known.contains($0) }
            sweep((stored + unstored)[...], thenDroppingThrough: lastBatch)
        })
    }

    /// One series to a commit, so that no push waits for a whole sweep, and through the scheduler, so that a loop
    /// that is stopping does not either. The journal is kept if any series could not be filed.
    private func sweep(_ rest: ArraySlice<SeriesName>, thenDroppingThrough batch: Int) {
        guard let series = rest.first else {
            recent = recent.filter { !$0.value.names.isEmpty }
            (recentCount, isSweeping) = (recent.values.reduce(0) { $0 + $1.count }, false)
            return database.write { Database.Write { try HistoryJournal($0).drop(through: batch) } }
        }
        database.write { [self] in
            let (samples, now, oldest) = (samples(of: series), clock.now(), oldestKept)
            // Rolling up loses detail, so it too waits until the clock can be believed.
            let mayAge = clockWatch.isTrusted
            return Database.Write { connection in
                try HistoryTables(connection).file(samples, under: series)
                if mayAge { try HistoryTables(connection).rollUp(series, now: now, droppingBefore: oldest) }
            } finish: { [self] error in
                if error == nil || recentCount > Self.mostRecent {
                    recent[series.widget]?.remove(samples, from: series.name)
                }
                _ = clock.scheduler.schedule(after: .zero) {
                    self.sweep(rest.dropFirst(), thenDroppingThrough: error == nil ? batch : 0)
                }
            }
        }
    }
}
