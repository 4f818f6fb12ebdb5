import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Passes each source's latest result between the nodes.
///
/// Its entry is `{"node", "reading"}`. All but small ones have `"parcel"`, their size, in place of `"reading"`, and are
/// stored apart from the stream, by threads that also do the encoding and parsing.
final class SharedReadings {
    private final class Topic {
        /// The work of getting each result, and of sending each. Only the newest waits its turn.
        let incoming = PublishRelay<Single<JSON?>>()
        let outgoing = PublishRelay<Single<Void>>()
        var version = 0
        /// Whether Redis is known to have the latest result that this node knows of.
        var isInRedis = false
        /// Counts the results that have come or gone, so that a retry can tell that it is outdated.
        var resultCount = 0
        var ownResultCount = 0
        var failuresInARow = 0
    }

    private static let largeParcel = 1 << 20
    private static let lookUpsAtOnce = 100

    private let node: String
    private let address: RedisAddress
    private let lane: WorkLane
    private let scheduler: any SchedulerType
    private var topics: [String: Topic] = [:]
    private var link: Link?

    init(node: String, address: RedisAddress, loop: EventLoop) {
        (self.node, self.address, scheduler) = (node, address, loop)
        lane = WorkLane(small: loop.ownThreads, large: loop.ownThreads)
    }

    /// Emits once it has what Redis holds, and uses that link until it is disposed of.
    func exchange(over link: Link) -> Observable<Void> {
        .deferred { [self] in
            self.link = link
            return lookUp(Array(topics.keys)[...], over: link).asObservable()
                .concat(Observable.never()).do(onDispose: { if self.link === link { self.link = nil } })
        }
    }

    /// A source has one observer on each node, and is shared only while it has.
    func readings(of source: String) -> Observable<JSON> {
        .create { [self] observer in
            let topic = Topic()
            topics[source] = topic
            let receiving = topic.incoming.asObservable().runningLatestInTurn().compactMap { $0 }.subscribe(observer)
            let sending = topic.outgoing.asObservable().runningLatestInTurn().subscribe()
            if let link { _ = lookUp(source, over: link).subscribe { _ in } }
            return Disposables.create(
                receiving, sending,
                Disposables.create { if self.topics[source] === topic { self.topics[source] = nil } })
        }
    }

    func share(_ reading: JSON, of source: String) {
        guard let topic = topics[source] else { return }
        (topic.isInRedis, topic.resultCount) = (false, topic.resultCount + 1)
        topic.ownResultCount += 1
        let kept = reading.isSmall ? nil : Bulk(reading)
        let sending =
            link.map { send(reading, as: .reading(of: source), over: $0) } ?? .error(RedisError("there is no link"))
        let retried = retrying(sending, in: topic) { [self] in share(kept?.value ?? reading, of: source) }
        topic.outgoing.accept(retried.map { if $0 != nil { topic.isInRedis = true } })
    }

    func offer(_ reading: JSON, of source: String) {
        if topics[source]?.isInRedis == false { share(reading, of: source) }
    }

    /// For one of thousands, of which the loop should take only so many in a turn.
    func takeSoon(_ entry: Entry, of source: String) {
        _ = scheduler.schedule(after: .zero) { self.take(entry, of: source) }
    }

    func take(_ entry: Entry, of source: String) {
        guard let topic = topics[source], entry.version > topic.version, let record = try? JSON(parsing: entry.json)
        else { return }
        topic.version = entry.version
        guard record["node"]?.string != node else { return }
        (topic.isInRedis, topic.resultCount) = (true, topic.resultCount + 1)
        guard let size = record["parcel"]?.int else {
            return topic.incoming.accept(.just(record["reading"]))
        }
        let fetching = lane.run(isLarge: size > Self.largeParcel) { [address] in
            Bulk(try JSON(parsing: address.run(["HGET", Script.parcels, entry.key.text]).bytes))
        }
        let retried = retrying(fetching, in: topic) { [self] in
            topic.version = 0
            if let link { _ = lookUp(source, over: link).subscribe { _ in } }
        }
        // This node may take the source over meanwhile, and have a newer result by the time the parcel is here.
        topic.incoming.accept(
            retried.map { [own = topic.ownResultCount] in topic.ownResultCount == own ? $0?.value : .none })
    }

    /// Gives nil if `work` fails, and calls `retry` a while later unless there is a newer result by then. A file may
    /// never change again.
    private func retrying<Value>(
        _ work: Single<Value>, in topic: Topic, by retry: @escaping () -> Void
    ) -> Single<Value?> {
        let count = topic.resultCount
        return work.do(onSuccess: { _ in topic.failuresInARow = 0 }).map(Optional.some).catch { [scheduler] _ in
            topic.failuresInARow += 1
            _ = scheduler.schedule(after: .seconds(1 << min(topic.failuresInARow - 1, 5))) {
                if topic.resultCount == count { retry() }
            }
            return .just(nil)
        }
    }

    private func lookUp(_ sources: ArraySlice<String>, over link: Link) -> Single<Void> {
        guard !sources.isEmpty else { return .just(()) }
        return Single.zip(sources.prefix(Self.lookUpsAtOnce).map { lookUp($0, over: link) })
            .flatMap { [self] _ in lookUp(sources.dropFirst(Self.lookUpsAtOnce), over: link) }
    }

    private func lookUp(_ source: String, over link: Link) -> Single<Void> {
        let key = Entry.Key.reading(of: source).text
        return link.commands.send(["HGET", Script.values, key]).map { [self] reply in
            let entry = Entry(key: key, stored: reply.bytes)
            if entry?.version ?? 0 < topics[source]?.version ?? 0 { topics[source]?.isInRedis = false }
            if let entry { take(entry, of: source) }
        }
    }

    private func send(_ reading: JSON, as key: Entry.Key, over link: Link) -> Single<RedisReply> {
        func announce(_ name: String, _ content: JSON) -> Single<RedisReply> {
            let record = JSON.object(["node": .string(node), name: content])
            return link.makingRoom(for: link.call("share", [key.text], payload: record.bytes))
        }
        guard !reading.isSmall else { return announce("reading", reading) }
        let storing = lane.run(isLarge: reading.isLarge) { [address, bulk = Bulk(reading)] in
            let bytes = bulk.value.bytes
            _ = try address.run(["HSET", Script.parcels, key.text], payload: bytes)
            return RedisReply.integer(bytes.count)
        }
        return link.makingRoom(for: storing).flatMap { announce("parcel", JSON($0.integer)) }
    }
}
