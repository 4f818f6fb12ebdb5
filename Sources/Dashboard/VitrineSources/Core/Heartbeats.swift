import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// The last call of each job that has a heartbeat address. They are kept under digests, so the store holds no token.
package final class Heartbeats {
    struct Call: Codable, Equatable {
        let time: Timestamp
        /// What the job said went wrong.
        var fault: String?
        /// Set on the one that only marks when the waiting began, so that no restart buys a job more time.
        var isAwaited: Bool?
    }

    private static let collection = "heartbeats"
    /// For each job, the time of the call whose successor has been found overdue.
    private static let overdue = "overdue-heartbeats"

    private let store: any Store

    package init(store: any Store) { self.store = store }

    package static func key(for token: String) -> String { JSON.string(token).digest }

    package func record(callOf key: String, at time: Timestamp, fault: String?) -> Single<Void> {
        .deferred { [store] in
            store.setRecord(try JSON(encoding: Call(time: time, fault: fault)), for: key, in: Self.collection)
        }
    }

    /// The last, and then each new one.
    func calls(of key: String, now: Timestamp) -> Observable<Call> {
        let awaited = Call(time: now, isAwaited: true)
        let stored = try? store.records(in: Self.collection)[key]?.decode(Call.self)
        if stored == nil, let json = try? JSON(encoding: awaited) {
            _ = store.addRecord(json, for: key, in: Self.collection).subscribe(onFailure: { _ in })
        }
        return store.recordChanges(in: Self.collection).filter { $0.key == key }
            .compactMap { try? $0.record?.decode(Call.self) }.startWith(stored ?? awaited)
    }

    func isKnownToBeOverdue(_ key: String, after call: Call) -> Bool {
        store.records(in: Self.overdue)[key]?.int == call.time
    }

    func noteOverdue(_ key: String, after call: Call) {
        guard !isKnownToBeOverdue(key, after: call) else { return }
        _ = store.setRecord(.integer(call.time), for: key, in: Self.overdue).subscribe(onFailure: { _ in })
    }
}
