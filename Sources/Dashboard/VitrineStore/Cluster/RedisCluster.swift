import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// The store and the peers of one node among several. Every write goes to Redis, and comes back through its stream.
package final class RedisCluster {
    /// How long a request may wait for this node to catch up, before it is served from what the node has.
    private static let longestCatchUp = RxTimeInterval.seconds(2)

    package let id = randomToken(bytes: 4)
    package let name: String?

    private let local: SQLiteStore
    private let scheduler: any SchedulerType
    private let replica: Replica
    private let readings: SharedReadings
    private let membership: Membership
    private let calls: PeerCalls
    private let heartbeat: Heartbeat

    /// Starts from what `local` holds, and connects once the loop runs.
    package init(at address: RedisAddress, name: String, local: SQLiteStore, loop: EventLoop, log: Log) {
        self.name = name
        self.local = local
        scheduler = loop
        replica = Replica(local)
        membership = Membership(address: address, log: log)
        calls = PeerCalls(node: id, database: address.database, scheduler: loop)
        heartbeat = Heartbeat(node: id, name: name, inboxes: calls.inboxes, scheduler: loop)
        readings = SharedReadings(node: id, address: address, loop: loop)
        membership.start(replica: replica, readings: readings, calls: calls, heartbeat: heartbeat, loop: loop)
    }
}

extension RedisCluster: Store {
    package var pushed: PushLedger { replica.pushed }
    package var pushedChanges: Observable<(id: String, value: StoredValue?)> { replica.pushedChanges.asObservable() }

    package func apply(_ change: PushChange) -> Single<Void> {
        switch change {
        case .forget(let id): return write("set", nil, for: .pushed(id: id))
        case .merge(let id, let patch, let time):
            let limits = pushed.limits
            let numbers = [time, limits.bytesPerID, limits.ids, limits.bytesInAll].map(String.init)
            return membership.whileJoined { [self] link, follower in
                try pushed.checkValues(merging: patch, into: id)
                let merge = link.call("merge", [Entry.Key.pushed(id: id).text] + numbers, payload: Entry.marked(patch))
                return link.makingRoom(for: merge)
                    .flatMap {
                        if let limit = PushLedger.Limit(rawValue: $0.text) { throw limits.refusal(of: id, at: limit) }
                        return follower.reach($0.integer ?? 0)
                    }
            }
        }
    }

    /// Each node keeps its own, of all that its sources have read or been given.
    package var lastReadings: [String: StoredValue] { local.lastReadings }

    package func setLastReading(_ reading: StoredValue?, of source: String) -> Single<Void> {
        if reading == nil { _ = write("set", nil, for: .reading(of: source)).subscribe { _ in } }
        return local.setLastReading(reading, of: source)
    }

    package func records(in collection: String) -> [String: JSON] { replica.collections[collection] ?? [:] }

    package func recordChanges(in collection: String) -> Observable<(key: String, record: JSON?)> {
        replica.recordChanges.filter { $0.collection == collection }.map { ($0.key, $0.record) }
    }

    package func setRecord(_ record: JSON?, for key: String, in collection: String) -> Single<Void> {
        write("set", record, for: .record(collection: collection, key: key))
    }

    package func addRecord(_ record: JSON, for key: String, in collection: String) -> Single<Void> {
        write("add", record, for: .record(collection: collection, key: key))
    }

    private func write(_ verb: String, _ value: JSON?, for key: Entry.Key) -> Single<Void> {
        membership.whileJoined { link, follower in
            link.call(verb, [key.text], payload: value?.bytes ?? []).flatMap { follower.reach($0.integer ?? 0) }
        }
    }
}

extension RedisCluster: Peers {
    package var others: Observable<[String: String]> { heartbeat.others.compactMap { $0 } }

    package var isCutOff: Observable<Bool> {
        membership.state.map { if case .cutOff = $0 { true } else { false } }.distinctUntilChanged()
    }

    package func catchUp() -> Single<Void> {
        membership.state.filter { if case .starting = $0 { false } else { true } }.take(1).asSingle()
            .flatMap { [membership] _ in membership.whileJoined { $1.catchUp() } }
            .timeout(Self.longestCatchUp, scheduler: scheduler).catchAndReturn(())
    }

    package func lease(_ duty: String) -> Observable<Bool> { heartbeat.lease(duty) }

    package func share(_ reading: JSON, of source: String) { readings.share(reading, of: source) }

    package func offer(_ reading: JSON, of source: String) { readings.offer(reading, of: source) }

    package func sharedReadings(of source: String) -> Observable<JSON> { readings.readings(of: source) }

    package func ask(_ topic: String, _ question: JSON) -> Single<JSON?> {
        membership.whileJoined { [calls] link, _ in calls.ask(topic, question, over: link) }
    }

    package func answer(_ topic: String, with reply: @escaping (JSON) -> Single<JSON>) -> any Disposable {
        calls.answer(topic) { [self] question in catchUp().flatMap { reply(question) } }
    }
}
