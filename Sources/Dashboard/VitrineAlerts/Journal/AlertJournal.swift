import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// Every change to an alert, numbered and stored. It is the alerts' state, their history, the stream's replay and the
/// notifiers' outbox in one, so that no crash can leave one of these behind the others.
///
/// A record holds the changes of one commit, under the number of the first. Nodes that decide at once want the same key,
/// only one gets it, and the others decide again from what that one wrote.
package final class AlertJournal {
    private struct Record: Codable {
        /// The node that wrote it.
        let by: String
        var changes: [AlertChange]
    }

    static let mostInOneCommit = 100
    private static let collection = LogCollection.alerts.rawValue
    private static let trimEvery = (changes: 500, time: Duration.seconds(3600))

    /// How long an alert is kept after its end.
    var retention = Duration.longestWritten
    /// The widgets whose alerts have changed, in a later turn of the loop.
    package var changes: Observable<Set<String>> { changed.asObservable() }

    /// False while it goes on from memory. Nothing that counts on its numbers may be stored then.
    var isStored: Bool { unsaved.isEmpty }

    package var ledger: AlertLedger {
        if let folded { return folded }
        var last = 0
        // Records overlap only where the journals of two walls have met in one Redis.
        let all = records.sorted { $0.key < $1.key }.flatMap(\.value.changes).filter { change in
            defer { last = max(last, change.number) }
            return change.number > last
        }
        let ledger = AlertLedger(all)
        folded = ledger
        return ledger
    }

    private let store: any Store
    private let peers: any Peers
    private let clock: Clock
    private let clockWatch: ClockWatch
    private var records: [Int: Record] = [:]
    private var folded: AlertLedger?
    /// The highest number that is taken.
    private var head = 0
    /// The keys of those that count although the database has refused them so far.
    private var unsaved: Set<Int> = []
    private var lastTrim: (head: Int, time: Duration)
    private var touched: Set<String> = []
    private let commits = TurnQueue()
    private let changed = PublishRelay<Set<String>>()
    private let retry = SerialDisposable()
    private let disposeBag = DisposeBag()

    init(store: any Store, peers: any Peers, clock: Clock) {
        (self.store, self.peers, self.clock, clockWatch) = (store, peers, clock, ClockWatch(clock))
        lastTrim = (0, clock.scheduler.now)
        for (key, json) in store.records(in: Self.collection) { take(json, for: key) }
        store.recordChanges(in: Self.collection).subscribe(with: self) { $0.take($1.record, for: $1.key) }
            .disposed(by: disposeBag)
        retry.disposed(by: disposeBag)
    }

    /// Stores what `decide` makes of the ledger as it is in its turn, and gives that. It may be asked more than once.
    func commit(_ decide: @escaping () throws -> [AlertChange]) -> Single<[AlertChange]> {
        commits.run(attempt(decide), isBinding: true)
    }

    private func attempt(_ decide: @escaping () throws -> [AlertChange]) -> Single<[AlertChange]> {
        .deferred { [self] in
            var record = Record(by: peers.id, changes: try decide())
            guard !record.changes.isEmpty else { return .just([]) }
            let first = head + 1
            for index in record.changes.indices { record.changes[index].number = first + index }
            let write =
                isStored
                ? store.addRecord(try JSON(encoding: record), for: "\(first)", in: Self.collection)
                : .error(StoreError(.full, "it must not be stored before those that wait"))
            return write.catch { [self] in try keepUnsaved(record, at: first, despite: $0) }
                .flatMap { [self] in
                    guard records[first]?.by == peers.id else {
                        guard head >= first else { throw StoreError(.unavailable, "the alert was not stored") }
                        return attempt(decide)
                    }
                    trimIfDue()
                    return .just(record.changes)
                }
        }
    }

    private func take(_ json: JSON?, for key: String) {
        guard let number = Int(key), (1...Int.max / 2).contains(number) else { return }
        take(try? json?.decode(Record.self), at: number)
    }

    private func take(_ record: Record?, at number: Int) {
        let old = records[number]?.changes ?? []
        records[number] = record
        if let record, number > head {
            for change in record.changes { folded?.add(change) }
        } else {
            folded = nil
        }
        head = max(head, number, record?.changes.last?.number ?? 0)
        let needsAnnouncing = touched.isEmpty
        touched.formUnion((old + (record?.changes ?? [])).map(\.alert.subject.widget))
        guard needsAnnouncing, !touched.isEmpty else { return }
        _ = clock.scheduler.schedule(after: .zero) { [weak self] in
            guard let self else { return }
            let widgets = touched
            touched = []
            changed.accept(widgets)
        }
    }

    // MARK: A full disk

    /// That the disk is full is just what people must hear of, so a single node goes on from memory.
    private func keepUnsaved(_ record: Record, at number: Int, despite error: any Error) throws -> Single<Void> {
        guard peers.name == nil else { throw error }
        take(record, at: number)
        if unsaved.isEmpty { planSaving() }
        unsaved.insert(number)
        return .just(())
    }

    private func planSaving() {
        retry.disposable = clock.scheduler.schedule(after: .seconds(5)) { [weak self] in self?.saveOldest() }
    }

    private func saveOldest() {
        guard let number = unsaved.min() else { return changed.accept([]) }
        _ = write(records[number], at: number).observe(on: clock.scheduler).subscribe(
            with: self,
            onSuccess: { journal, _ in
                journal.unsaved.remove(number)
                journal.saveOldest()
            }, onFailure: { journal, _ in journal.planSaving() })
    }

    private func write(_ record: Record?, at number: Int) -> Single<Void> {
        store.save(record, for: "\(number)", in: Self.collection)
    }

    // MARK: Trimming

    /// Oldest first, so that wherever it is cut short, no alert is left with its start and without its end.
    private func trimIfDue() {
        let now = clock.scheduler.now
        guard head - lastTrim.head >= Self.trimEvery.changes || now - lastTrim.time >= Self.trimEvery.time else {
            return
        }
        lastTrim = (head, now)
        let oldest = clockWatch.isTrusted ? clock.now() - retention.milliseconds : nil
        let obsolete = ledger.obsolete(forgettingBefore: oldest)
        for (number, record) in records.sorted(by: { $0.key < $1.key }) {
            var rest = record
            rest.changes.removeAll { obsolete.contains($0.number) }
            guard rest.changes.count < record.changes.count else { continue }
            let kept = rest.changes.isEmpty ? nil : rest
            if unsaved.contains(number) {
                take(kept, at: number)
            } else {
                _ = write(kept, at: number).subscribe(onFailure: { _ in })
            }
        }
    }
}
