import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// The latest runs of each action, on any node. A run is stored under its number before it starts, and only if that is
/// free, so of two nodes that are asked at once, one runs it.
final class RunLedger {
    /// For so many runs of an action, a request that is repeated is known again.
    private static let kept = 100
    private static let collection = "action-runs"
    /// What another node gets beyond a run's timeout, to say what came of it.
    private static let leeway = Duration.seconds(5)

    /// The action's name, whenever one of its runs has changed.
    let changes = PublishRelay<String>()
    /// Each run as it ends.
    let endings = PublishRelay<ActionRun>()

    private let store: any Store
    private let hasPeers: Bool
    private let clock: Clock
    /// By action, and then by number.
    private var runs: [String: [Int: ActionRun]] = [:]
    /// The ids of those that this process is running.
    private var own: Set<String> = []
    private let disposeBag = DisposeBag()

    init(store: any Store, hasPeers: Bool, clock: Clock) {
        (self.store, self.hasPeers, self.clock) = (store, hasPeers, clock)
        for record in store.records(in: Self.collection).values { take(record) }
        store.recordChanges(in: Self.collection).compactMap(\.record).subscribe(with: self) { $0.take($1) }
            .disposed(by: disposeBag)
    }

    func latest(of action: String) -> ActionRun? { runs[action]?.values.max { $0.number < $1.number } }

    func run(of action: String, where isMeant: (ActionRun) -> Bool) -> ActionRun? {
        runs[action]?.values.first(where: isMeant)
    }

    /// Tells whether this run has got its number.
    func claim(_ run: ActionRun) -> Single<Bool> {
        .deferred { [self] in
            own.insert(run.id)
            return store.addRecord(try JSON(encoding: run), for: Self.key(run.action, run.number), in: Self.collection)
                .map { [self] in runs[run.action]?[run.number]?.id == run.id }
                .do(onSuccess: { [self] in if !$0 { disown(run) } }, onError: { [self] _ in disown(run) })
        }
    }

    /// This node knows the outcome even if it cannot be stored.
    func finish(_ run: ActionRun) -> Single<Void> {
        let write = Single.deferred { [store] in
            store.setRecord(try JSON(encoding: run), for: Self.key(run.action, run.number), in: Self.collection)
        }
        return write.catchAndReturn(()).do(onSuccess: { [self] in
            own.remove(run.id)
            take(run)
            let oldest = run.number - Self.kept
            for key in store.records(in: Self.collection).keys where key.hasPrefix(run.action + " ") {
                guard Int(key.dropFirst(run.action.count + 1)) ?? 0 <= oldest else { continue }
                _ = store.setRecord(nil, for: key, in: Self.collection).subscribe { _ in }
            }
        })
    }

    /// It may have been stored though the write seemed to fail.
    private func disown(_ run: ActionRun) {
        own.remove(run.id)
        giveUp(run)
    }

    private static func key(_ action: String, _ number: Int) -> String { "\(action) \(number)" }

    private func take(_ record: JSON) {
        if let run = try? record.decode(ActionRun.self), (1..<Int.max).contains(run.number) { take(run) }
    }

    /// Another node may be cut off and still running it, so only its timeout ends a run of theirs.
    private func take(_ run: ActionRun) {
        let before = runs[run.action]?[run.number]
        guard before != run, before?.id != run.id || run.state != .running else { return }
        runs[run.action, default: [:]][run.number] = run
        runs[run.action]?[run.number - Self.kept] = nil
        changes.accept(run.action)
        if run.state != .running { endings.accept(run) }
        guard run.state == .running, !own.contains(run.id) else { return }
        let left = min(Duration.milliseconds(run.deadline) - .milliseconds(clock.now()), .seconds(3600)) + Self.leeway
        guard hasPeers, left > .zero else { return giveUp(run) }
        _ = clock.scheduler.schedule(after: left) { [weak self] in self?.giveUp(run) }
    }

    private func giveUp(_ run: ActionRun) {
        guard runs[run.action]?[run.number] == run else { return }
        var lost = run
        (lost.state, lost.result) = (.unknown, "The server stopped while it ran, so its outcome is not known.")
        take(lost)
    }
}
