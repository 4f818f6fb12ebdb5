import VitrineRx

/// Brings a ``Replica`` level with Redis over one ``Link``, and keeps it so.
final class Follower {
    private static let entriesPerRead = 100
    private static let restoresAtOnce = 50

    private let link: Link
    private let replica: Replica
    private let readings: SharedReadings
    private var waiters: [(position: Int, resume: () -> Void)] = []
    private var hasEnded = false

    init(link: Link, replica: Replica, readings: SharedReadings) {
        (self.link, self.replica, self.readings) = (link, replica, readings)
    }

    /// Emits once, when the replica has caught up, and follows the stream until that fails.
    func follow() -> Observable<Void> {
        let position = String(replica.position)
        return link.commands.send(["XRANGE", Script.changes, position, position])
            .flatMap { [self] in $0.items.isEmpty ? reconcile() : .just(()) }.asObservable()
            .flatMap { [self] in Observable.merge(readForever(), catchUp().asObservable()) }
            .do(onDispose: end)
    }

    /// Succeeds once the replica has all that Redis has now.
    func catchUp() -> Single<Void> {
        link.commands.send(["HGET", Script.state, "head"]).flatMap { [self] in reach($0.integer ?? 0) }
    }

    /// Succeeds once the replica has that entry, or the link has ended.
    func reach(_ position: Int) -> Single<Void> {
        guard position > replica.position, !hasEnded else { return .just(()) }
        return .create { [self] observer in
            waiters.append((position, { observer(.success(())) }))
            return Disposables.create()
        }
    }

    private func end() {
        hasEnded = true
        resumeWaiters()
    }

    private func resumeWaiters() {
        let (all, reached) = (waiters, hasEnded ? Int.max : replica.position)
        waiters.removeAll { $0.position <= reached }
        for waiter in all where waiter.position <= reached { waiter.resume() }
    }

    // MARK: The stream

    private func readForever() -> Observable<Void> {
        Observable<Void>.deferred { [self] in
            let options = ["COUNT", String(Self.entriesPerRead), "BLOCK", "1000"]
            return link.changes.send(["XREAD"] + options + ["STREAMS", Script.changes, String(replica.position)])
                .flatMap { [self] in apply($0[0][1].items) ? .just(()) : reconcile() }
                .do(onSuccess: resumeWaiters).asObservable()
        }
        .repeated()
    }

    /// Returns false at a gap, where the stream was trimmed before this node had read it.
    private func apply(_ items: [RedisReply]) -> Bool {
        for item in items {
            let fields = item[1]
            guard fields[3].integer == replica.position, let position = Int(item[0].text.prefix { $0 != "-" })
            else { return false }
            Entry(key: fields[0].text, stored: fields[1].bytes).map(take)
            replica.advance(to: position)
        }
        return true
    }

    private func take(_ entry: Entry) {
        if let source = entry.key.source { readings.take(entry, of: source) } else { replica.apply(entry) }
    }

    // MARK: The last values

    /// Without an unbroken stream, either side may be the one that is behind, so each gets what is newer in the other.
    private func reconcile() -> Single<Void> {
        // No transaction, which a full Redis would refuse. What changes in between is in the stream as well.
        let commands = [
            ["HGET", Script.state, "head"], ["HGETALL", Script.values], ["HGET", Script.state, "horizon"],
        ]
        return Single.zip(commands.map { link.commands.send($0) }).flatMap { [self] replies in
            let entries = replies[1].pairs.compactMap { Entry(key: $0, stored: $1.bytes) }
            return restore(replica.compare(with: entries, horizon: replies[2].integer ?? 0)).map { [self] in
                for entry in entries.sorted(by: { $0.version < $1.version }) {
                    if let source = entry.key.source {
                        readings.takeSoon(entry, of: source)
                    } else {
                        replica.apply(entry)
                    }
                }
                replica.advance(to: replies[0].integer ?? 0)
            }
        }
    }

    private func restore(_ entries: [Entry]) -> Single<Void> {
        let batches = stride(from: 0, to: entries.count, by: Self.restoresAtOnce).map { start in
            entries.dropFirst(start).prefix(Self.restoresAtOnce).map {
                link.call("restore", [$0.key.text, String($0.version), String($0.time)], payload: $0.json)
            }
        }
        return Observable.from(batches).concatMap { Single.zip($0).asObservable() }.toArray().map { _ in }
    }
}

extension Observable<Void> {
    /// Subscribes again whenever this completes, which must not be at once, and passes on nothing but an error.
    fileprivate func repeated() -> Observable<Void> {
        .create { observer in
            let current = SerialDisposable()
            func start() { current.disposable = self.subscribe(onError: observer.onError, onCompleted: start) }
            start()
            return current
        }
    }
}
