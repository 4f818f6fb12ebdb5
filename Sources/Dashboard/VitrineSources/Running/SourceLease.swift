import VitrineRx
import VitrineStore

/// Lets a source run on one node at a time: the one that it is pinned to, or else any of those that want it.
final class SourceLease {
    private let runner: Runner
    private let peers: any Peers
    private let duty: String
    /// The node that must run it, if that is another.
    private let otherNode: String?
    private let onTakingOver: () -> Void
    private let stopped = PublishRelay<Void>()
    private(set) var isOnDuty = false

    private lazy var candidacy = peers.lease(duty)
        .flatMapLatest { [weak self] in ($0 ? self?.shift : nil) ?? .never() }.take(until: stopped).share()

    init(_ definition: SourceDefinition, runner: Runner, peers: any Peers, onTakingOver: @escaping () -> Void) {
        self.runner = runner
        self.peers = peers
        self.onTakingOver = onTakingOver
        duty = "source:\(definition.storageKey)"
        otherNode = peers.name == nil || peers.name == definition.node ? nil : definition.node
        // No other node could stand in, and this one cannot tell who is looking there.
        if definition.node != nil, definition.node == peers.name { _ = candidacy.subscribe() }
    }

    /// Says so while the node that must run the source is missing, and is nil otherwise.
    var absence: Observable<String?> {
        guard let otherNode else { return .empty() }
        return peers.others.map { $0.values.contains(otherNode) }.distinctUntilChanged()
            .map { $0 ? nil : "The node \(otherNode), which this source is pinned to, is not running." }
    }

    func addDemand() -> any Disposable { otherNode == nil ? candidacy.subscribe() : Disposables.create() }

    func refresh() {
        guard !isOnDuty else { return runner.refresh() }
        _ = peers.ask(duty, "refresh").subscribe(
            onSuccess: { [self] in if $0 == .none, otherNode == nil { runner.refresh() } }, onFailure: { _ in })
    }

    func stop() {
        runner.stop()
        stopped.accept(())
    }

    private var shift: Observable<Never> {
        .create { [self] _ in
            isOnDuty = true
            onTakingOver()
            let answering = peers.answer(duty) { [runner] _ in
                runner.refresh()
                return .just(true)
            }
            return Disposables.create(answering, runner.addDemand(), Disposables.create { self.isOnDuty = false })
        }
    }
}
