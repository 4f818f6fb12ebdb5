import VitrineStore
import VitrineSupport

/// Since when each id has been waiting for its first push. It is stored, so that no restart buys a job more time.
package final class AwaitedPushes {
    private static let collection = "awaited-pushes"

    private let store: any Store
    /// What this node has decided, which holds whether or not it could be stored.
    private var starts: [String: Timestamp] = [:]

    init(store: any Store) { self.store = store }

    /// Begins the wait if it has not begun.
    package func start(of id: String, now: Timestamp) -> Timestamp {
        if let known = starts[id] ?? store.records(in: Self.collection)[id]?.int { return known }
        starts[id] = now
        _ = store.setRecord(.integer(now), for: id, in: Self.collection).subscribe { _ in }
        return now
    }

    /// Ends the wait of every other id, so that one that comes back begins anew.
    package func keep(only ids: Set<String>) {
        for id in Set(starts.keys).union(store.records(in: Self.collection).keys).subtracting(ids) { end(id) }
    }

    func end(_ id: String) {
        guard starts.removeValue(forKey: id) != nil || store.records(in: Self.collection)[id] != nil else { return }
        _ = store.setRecord(nil, for: id, in: Self.collection).subscribe { _ in }
    }
}
