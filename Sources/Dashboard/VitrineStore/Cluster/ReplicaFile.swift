import VitrineJSON
import VitrineRx

/// Writes a ``Replica`` to the tables of a single node, a second's changes at a time. Nothing waits for it: Redis has
/// them already.
final class ReplicaFile {
    struct Contents: Sendable {
        let position: Int
        let rows: [(key: Entry.Key, version: Int?, stored: StoredValue?)]
    }

    /// The collection of records that holds each key's version, and the position in the stream.
    static let bookkeeping = "cluster"
    private let database: Database
    private let contents: (Set<Entry.Key>) -> Contents
    private var unsaved: Set<Entry.Key> = []
    private var isDue = false

    init(_ database: Database, contents: @escaping (Set<Entry.Key>) -> Contents) {
        self.database = database
        self.contents = contents
    }

    func save(_ key: Entry.Key) {
        unsaved.insert(key)
        guard !isDue else { return }
        isDue = true
        database.write(inAHurry: false, takeUnsaved)
        _ = database.clock.scheduler.schedule(after: .seconds(1), database.flush)
    }

    private func takeUnsaved() -> Database.Write {
        let keys = unsaved
        (unsaved, isDue) = ([], false)
        let contents = contents(keys)
        let mayRevoke = contents.rows.contains { if case .record = $0.key { $0.stored == nil } else { false } }
        return Database.Write(isFinal: mayRevoke) { connection in
            for (key, version, stored) in contents.rows {
                try connection.setRecord(version.map(JSON.integer), for: key.text, in: Self.bookkeeping)
                switch key {
                case .pushed(let id): try connection.setPushed(stored.map { ($0.value.bytes, $0.time) }, for: id)
                case .record(let collection, let key): try connection.setRecord(stored?.value, for: key, in: collection)
                }
            }
            try connection.setRecord(.integer(contents.position), for: "position", in: Self.bookkeeping)
        } finish: { [self] error in
            // They join the next commit, so that the stored position never passes a change that is missing.
            if error != nil { unsaved.formUnion(keys) }
        }
    }
}

extension SQLiteStore {
    /// Drops what only a cluster needs. It would be wrong once this node has changed anything alone.
    package func leaveCluster() {
        for collection in [ReplicaFile.bookkeeping, Entry.Key.readings] {
            for key in records(in: collection).keys { _ = setRecord(nil, for: key, in: collection).subscribe { _ in } }
        }
    }
}
