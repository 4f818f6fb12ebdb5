import VitrineJSON
import VitrineRx
import VitrineSupport

/// A single node's collections of records. They can be changed even while the disk is full.
final class RecordTable {
    private struct Request {
        let place: SpareRoom.Place
        let record: JSON?
        let replaces: Bool
        let observer: Single<Void>.SingleObserver
    }

    private static let retryInterval = Duration.seconds(5)

    private(set) var collections: [String: [String: JSON]] = [:]
    let changes = PublishRelay<(collection: String, key: String, record: JSON?)>()
    private let database: Database
    private let spareRoom: SpareRoom
    private var waiting: [Request] = []
    private let retry = SerialDisposable()

    init(_ database: Database) throws {
        self.database = database
        spareRoom = SpareRoom(in: database.folder)
        _ = try database.connection.query("SELECT collection, key, data FROM records") { row in
            collections[row.text(0), default: [:]].updateValue(try JSON(parsing: row.bytes(2)), forKey: row.text(1))
        }
        for (place, record) in spareRoom.changes { collections[place.collection, default: [:]][place.key] = record }
        planRetry()
    }

    /// Nil removes the record. Unless it `replaces`, it leaves one that the key has by then.
    func set(_ record: JSON?, for key: String, in collection: String, replaces: Bool) -> Single<Void> {
        .create { [self] observer in
            let place = SpareRoom.Place(collection: collection, key: key)
            waiting.append(Request(place: place, record: record, replaces: replaces, observer: observer))
            if waiting.count == 1 { database.write(stage) }
            return Disposables.create()
        }
    }

    /// Each commit of records brings those in the spare room along, so that none of these can undo a later change.
    private func stage() -> Database.Write {
        var new: SpareRoom.Changes = [:]
        let requests = waiting.map { request in
            let present = new[request.place] ?? collections[request.place.collection]?[request.place.key]
            let takesEffect = request.replaces || present == .none
            if takesEffect { new.updateValue(request.record, forKey: request.place) }
            return (request, takesEffect)
        }
        waiting = []
        let all = spareRoom.changes.merging(new) { $1 }
        // A removal may be a revocation.
        return Database.Write(isFinal: all.values.contains(.none)) { connection in
            for (place, record) in all { try connection.setRecord(record, for: place.key, in: place.collection) }
        } finish: { [self] error in
            let isKept = error.map { $0.kind == .full && spare(new) } ?? true
            if error == nil, !spareRoom.changes.isEmpty { spareRoom.replace(with: [:]) }
            planRetry()
            for (request, takesEffect) in requests {
                if let error, !isKept {
                    request.observer(.failure(error))
                } else {
                    if takesEffect { publish(request.record, at: request.place) }
                    request.observer(.success(()))
                }
            }
        }
    }

    /// Removals are taken whatever the room, since a revocation must at least hold while the server runs.
    private func spare(_ new: SpareRoom.Changes) -> Bool {
        guard !new.isEmpty else { return true }
        guard spareRoom.hasRoom(for: new) || new.values.allSatisfy({ $0 == .none }) else { return false }
        if !spareRoom.replace(with: spareRoom.changes.merging(new) { $1 }) {
            database.log.warning(
                "A change could not be stored at all. It is lost if the server stops before there is room.")
        }
        return true
    }

    private func publish(_ record: JSON?, at place: SpareRoom.Place) {
        collections[place.collection, default: [:]][place.key] = record
        changes.accept((place.collection, place.key, record))
    }

    private func planRetry() {
        guard !spareRoom.changes.isEmpty else { return }
        retry.disposable = database.clock.scheduler.schedule(after: Self.retryInterval) { [weak self] in
            if let self, waiting.isEmpty { database.write(stage) }
        }
    }
}

extension Connection {
    func setRecord(_ record: JSON?, for key: String, in collection: String) throws {
        guard let record else {
            return try run("DELETE FROM records WHERE collection = ? AND key = ?", .text(collection), .text(key))
        }
        // Changed in place. REPLACE would move the row, and dirty the index's pages too.
        try run(
            "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (collection, key) DO UPDATE SET data = excluded.data",
            .text(collection), .text(key), .json(record.bytes))
    }
}
