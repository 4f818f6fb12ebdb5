import VitrineJSON
import VitrineRx

/// This node's copy of what Redis holds. It is kept in the node's database, from which a node starts while Redis is
/// down, an empty Redis is filled, and a single node carries on.
final class Replica {
    private(set) var pushed: PushLedger
    private(set) var collections: [String: [String: JSON]]
    /// The last entry of the stream that has been applied, or zero.
    private(set) var position = 0
    let pushedChanges = PublishRelay<(id: String, value: StoredValue?)>()
    let recordChanges = PublishRelay<(collection: String, key: String, record: JSON?)>()

    /// A key with a version and no value was removed. One with a value and no version was stored by a single node.
    private var versions: [Entry.Key: Int] = [:]
    private var removals = 0
    private var file: ReplicaFile?

    init(_ local: SQLiteStore) {
        (pushed, collections) = (local.pushed, local.collections)
        for (name, number) in collections.removeValue(forKey: ReplicaFile.bookkeeping) ?? [:] {
            if let key = Entry.Key(name) { versions[key] = number.int } else { position = number.int ?? 0 }
        }
        file = ReplicaFile(local.database) { [unowned self] keys in
            ReplicaFile.Contents(position: position, rows: keys.map { ($0, versions[$0], self[$0]) })
        }
        // A file of format 1 has the sources' results too, which `SharedReadings` gets from Redis.
        for source in collections[Entry.Key.readings]?.keys.sorted() ?? [] {
            set(nil, bytes: 0, .reading(of: source), nil)
        }
        forgetOldRemovals()
    }

    func advance(to position: Int) { self.position = position }

    /// Takes an entry unless this copy is newer, as it may be while Redis is being filled again.
    func apply(_ entry: Entry) {
        guard entry.version >= version(of: entry.key), versions[entry.key] != entry.version || entry.version == 1
        else { return }
        let value = try? JSON(parsing: entry.json)
        set(value.map { StoredValue(value: $0, time: entry.time) }, bytes: entry.plainLength, entry.key, entry.version)
        if value == nil { removals += 1 }
        if removals > Script.removalsKept { forgetOldRemovals() }
    }

    /// Drops what was removed too long ago for Redis to remember, and returns what Redis lacks, removals last.
    func compare(with entries: [Entry], horizon: Int) -> [Entry] {
        let theirs = Dictionary(entries.map { ($0.key, $0.version) }, uniquingKeysWith: max)
        let records = collections.flatMap { name, records in
            records.keys.map { Entry.Key.record(collection: name, key: $0) }
        }
        var lacking: [Entry] = []
        for key in Set(versions.keys).union(pushed.ids.map(Entry.Key.pushed)).union(records) {
            if theirs[key] == nil, let version = versions[key], version <= horizon {
                set(nil, bytes: 0, key, nil)
            } else if version(of: key) > theirs[key] ?? 0 {
                lacking.append(entry(for: key))
            }
        }
        return lacking.filter { !$0.json.isEmpty } + lacking.filter(\.json.isEmpty)
    }

    private subscript(key: Entry.Key) -> StoredValue? {
        switch key {
        case .pushed(let id): pushed[id]
        case .record(let collection, let key): collections[collection]?[key].map { StoredValue(value: $0, time: 0) }
        }
    }

    /// What a single node stored counts from when it was pushed, and a record as older than any other.
    private func version(of key: Entry.Key) -> Int {
        versions[key] ?? self[key].map { max(min($0.time, .max / 1000) * 1000, 1) } ?? 0
    }

    private func entry(for key: Entry.Key) -> Entry {
        let stored = self[key]
        let json = if case .pushed = key { stored?.value.object.map(Entry.marked) } else { stored?.value.bytes }
        return Entry(key: key, version: version(of: key), time: stored?.time ?? 0, json: json ?? [])
    }

    private func set(_ stored: StoredValue?, bytes: Int, _ key: Entry.Key, _ version: Int?) {
        // An entry that only confirms what a single node had stored is no news.
        let isNews = (stored != nil || self[key] != nil) && (versions[key] != nil || stored != self[key])
        versions[key] = version
        switch key {
        case .pushed(let id):
            pushed.set(stored.map { PushLedger.Entry(stored: $0, bytes: bytes) }, for: id)
            if isNews { pushedChanges.accept((id, stored)) }
        case .record(let collection, let name):
            collections[collection, default: [:]][name] = stored?.value
            if isNews { recordChanges.accept((collection, name, stored?.value)) }
        }
        file?.save(key)
    }

    private func forgetOldRemovals() {
        removals = 0
        let removed = versions.filter { self[$0.key] == nil }.sorted { $0.value < $1.value }
        for (key, _) in removed.dropLast(Script.removalsKept) { set(nil, bytes: 0, key, nil) }
    }
}
