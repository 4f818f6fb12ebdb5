import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// Which displays are connected, to which node, and what they show.
package final class Presence {
    /// One connected page of a display.
    package final class Screen {
        package let tree: SceneTree
        var resolution: Resolution?

        init(tree: SceneTree) { self.tree = tree }
    }

    /// What other nodes know of a display, and what is remembered of it after it has gone.
    struct Sighting: Codable {
        let lastSeen: Timestamp
        let resolution: Resolution?
        /// The node that it is connected to, if that node still lives.
        var node: String?
    }

    private static let collection = "sightings"
    /// How much of "last seen" a crash can lose.
    private static let savingInterval = RxTimeInterval.seconds(300)

    /// The id of each display whose presence may have changed.
    let changes = PublishRelay<String>()

    private let store: any Store
    private let clock: Clock
    private let node: String
    /// The newest is the one that counts: an older one may be a connection that has died unnoticed.
    private var screens: [String: [Screen]] = [:]
    private var otherNodes: Set<String> = []
    private let disposeBag = DisposeBag()

    init(store: any Store, peers: any Peers, clock: Clock) {
        self.store = store
        self.clock = clock
        node = peers.id
        Observable.combineLatest(peers.others, peers.isCutOff) { $1 ? [] : Set($0.keys) }
            .subscribe(with: self) { presence, nodes in
                presence.otherNodes = nodes
                presence.review(Set(presence.screens.keys).union(store.records(in: Self.collection).keys))
            }.disposed(by: disposeBag)
        store.recordChanges(in: Self.collection)
            .subscribe(with: self) { $0.review($1.record == .none ? [] : [$1.key]) }.disposed(by: disposeBag)
    }

    /// Its page on this node.
    package func screen(of id: String) -> Screen? { screens[id]?.last }

    /// The node of its newest page, if that is another.
    package func otherNode(showing id: String) -> String? {
        stored(id)?.node.flatMap { otherNodes.contains($0) ? $0 : nil }
    }

    func isOnline(_ id: String) -> Bool { screen(of: id) != nil || otherNode(showing: id) != nil }

    func sighting(of id: String) -> Sighting? {
        guard isOnline(id) else { return stored(id) }
        return Sighting(lastSeen: clock.now(), resolution: screen(of: id)?.resolution ?? stored(id)?.resolution)
    }

    /// Counts the display as online until the result is disposed.
    func attend(_ id: String, on screen: Screen) -> any Disposable {
        screens[id, default: []].append(screen)
        save(sighting(of: id), of: id)
        let saving = Observable<Int>.interval(Self.savingInterval, scheduler: clock.scheduler)
            .subscribe(onNext: { _ in self.update(id, to: self.sighting(of: id)) })
        changes.accept(id)
        return Disposables.create { [self] in
            saving.dispose()
            guard screens[id] != nil else { return }
            let last = sighting(of: id)
            screens[id]?.removeAll { $0 === screen }
            update(id, to: last)
            changes.accept(id)
        }
    }

    func resize(_ screen: Screen, of id: String, to resolution: Resolution?) {
        guard resolution != screen.resolution else { return }
        screen.resolution = resolution
        if self.screen(of: id) === screen, resolution != stored(id)?.resolution { update(id, to: sighting(of: id)) }
        changes.accept(id)
    }

    package func forget(_ id: String) {
        screens[id] = nil
        write(nil, for: id)
    }

    private func stored(_ id: String) -> Sighting? {
        try? store.records(in: Self.collection)[id]?.decode(Sighting.self)
    }

    /// Puts right what a dead node, or a write that failed, has left.
    private func review(_ ids: Set<String>) {
        for id in ids where (stored(id)?.node == node) != (screen(of: id) != nil) { update(id, to: sighting(of: id)) }
        for id in ids { changes.accept(id) }
    }

    /// A newer page on another node has the say.
    private func update(_ id: String, to sighting: Sighting?) {
        if otherNode(showing: id) == nil { save(sighting, of: id) }
    }

    private func save(_ sighting: Sighting?, of id: String) {
        guard var sighting else { return }
        sighting.node = screen(of: id) == nil ? nil : node
        write(try? JSON(encoding: sighting), for: id)
    }

    /// A screen plays whether or not this can be stored; the store logs its own failures.
    private func write(_ record: JSON?, for id: String) {
        _ = store.setRecord(record, for: id, in: Self.collection).subscribe { _ in }
    }
}
