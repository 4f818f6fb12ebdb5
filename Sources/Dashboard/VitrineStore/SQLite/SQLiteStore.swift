import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// The store of a single node.
package final class SQLiteStore: Store {
    package private(set) var pushed: PushLedger
    package private(set) var lastReadings: [String: StoredValue] = [:]

    let database: Database
    var collections: [String: [String: JSON]] { recordTable.collections }
    private let recordTable: RecordTable
    private let largeReadings: LargeReadings?
    /// The sources whose reading is among those.
    private var largeSources: Set<String> = []
    private var waitingPushes: [(change: PushChange, observer: Single<Void>.SingleObserver)] = []
    private let pushedRelay = PublishRelay<(id: String, value: StoredValue?)>()

    /// Loads what the database holds. Make it before anything else uses the database.
    package init(_ database: Database, limits: PushLedger.Limits = .init()) throws {
        self.database = database
        pushed = PushLedger(limits: limits)
        recordTable = try RecordTable(database)
        largeReadings = database.folder.map(LargeReadings.init)
        let connection = database.connection
        _ = try connection.query("SELECT id, data, time FROM pushed") { row in
            let json = row.bytes(1)
            let stored = StoredValue(value: try JSON(parsing: json), time: row.integer(2))
            pushed.set(PushLedger.Entry(stored: stored, bytes: json.count), for: row.text(0))
        }
        _ = try connection.query("SELECT source, data, time FROM readings") { row in
            // A reading that is nested too deeply to parse is no reason to stay down: its source reads it again.
            guard let value = try? JSON(parsing: row.bytes(1)) else { return }
            lastReadings[row.text(0)] = StoredValue(value: value, time: row.integer(2))
        }
        for (source, reading) in largeReadings?.load() ?? [:] {
            largeSources.insert(source)
            if reading.time >= lastReadings[source]?.time ?? .min { lastReadings[source] = reading }
        }
    }

    // MARK: Pushed data

    package var pushedChanges: Observable<(id: String, value: StoredValue?)> { pushedRelay.asObservable() }

    package func apply(_ change: PushChange) -> Single<Void> {
        Single.create { [self] observer in
            waitingPushes.append((change, observer))
            if waitingPushes.count == 1 { database.write(stageWaitingPushes) }
            return Disposables.create()
        }
    }

    /// Merging waits until the commit begins, so that no push builds on one that then fails to be stored.
    private func stageWaitingPushes() -> Database.Write {
        var draft = PushLedger.Draft()
        let staged = waitingPushes.map { change, observer in
            (outcome: Result { try pushed.stage(change, in: &draft) }, observer: observer)
        }
        waitingPushes = []
        return Database.Write { [rows = draft.rows] connection in
            for (id, row) in rows { try connection.setPushed(row, for: id) }
        } finish: { [self] error in
            for (outcome, observer) in staged { observer(error.map { .failure($0) } ?? outcome.map(publish)) }
        }
    }

    private func publish(id: String, entry: PushLedger.Entry?) {
        guard entry != nil || pushed[id] != nil else { return }
        pushed.set(entry, for: id)
        pushedRelay.accept((id, entry?.stored))
    }

    // MARK: Readings

    package func setLastReading(_ reading: StoredValue?, of source: String) -> Single<Void> {
        .deferred { [self] in
            _ = lastReadings.removeValue(forKey: source).map(Bulk.init)
            let large = reading.flatMap { $0.value.isSmall ? nil : Bulk($0) }
            guard let largeReadings, large != nil || largeSources.contains(source) else {
                return setRow(reading, of: source)
            }
            let wasLarge = large == nil ? largeSources.remove(source) != nil : !largeSources.insert(source).inserted
            let file = database.runBeside { try largeReadings.set(large?.value, of: source) }
            guard large == nil || !wasLarge else { return file }
            return Single.zip(file, setRow(large == nil ? reading : nil, of: source)).map { _ in }
        }
    }

    private func setRow(_ reading: StoredValue?, of source: String) -> Single<Void> {
        .create { [database] observer in
            database.write {
                Database.Write {
                    try $0.setReading(reading, of: source)
                } finish: {
                    observer($0.map { .failure($0) } ?? .success(()))
                }
            }
            return Disposables.create()
        }
    }

    // MARK: Records

    package func records(in collection: String) -> [String: JSON] { collections[collection] ?? [:] }

    package func recordChanges(in collection: String) -> Observable<(key: String, record: JSON?)> {
        recordTable.changes.filter { $0.collection == collection }.map { ($0.key, $0.record) }
    }

    package func setRecord(_ record: JSON?, for key: String, in collection: String) -> Single<Void> {
        recordTable.set(record, for: key, in: collection, replaces: true)
    }

    package func addRecord(_ record: JSON, for key: String, in collection: String) -> Single<Void> {
        recordTable.set(record, for: key, in: collection, replaces: false)
    }
}

extension Connection {
    func setPushed(_ row: (json: [UInt8], time: Timestamp)?, for id: String) throws {
        guard let row else { return try run("DELETE FROM pushed WHERE id = ?", .text(id)) }
        try run(
            "INSERT INTO pushed VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET data = ?2, time = ?3",
            .text(id), .json(row.json), .integer(row.time))
    }

    fileprivate func setReading(_ reading: StoredValue?, of source: String) throws {
        guard let reading else { return try run("DELETE FROM readings WHERE source = ?", .text(source)) }
        try run(
            "INSERT INTO readings VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET data = ?2, time = ?3",
            .text(source), .json(reading.value.bytes), .integer(reading.time))
    }
}
