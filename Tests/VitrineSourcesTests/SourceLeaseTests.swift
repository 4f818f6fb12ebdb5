import Testing
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore

/// Two nodes in virtual time, between which the test moves the lease.
struct SourceLeaseTests {
    private final class Node: Peers {
        let id = "id"
        let name: String? = "node"
        let others = Observable<[String: String]>.never()
        let isCutOff = Observable.just(false)
        let hasLease = BehaviorRelay(value: false)
        let world = VirtualSources()
        private let wire: PublishRelay<(from: ObjectIdentifier, reading: JSON)>

        init(on wire: PublishRelay<(from: ObjectIdentifier, reading: JSON)>) {
            self.wire = wire
            world.peers = self
        }

        func lease(_: String) -> Observable<Bool> { hasLease.asObservable() }
        func share(_ reading: JSON, of _: String) { wire.accept((ObjectIdentifier(self), reading)) }
        func offer(_: JSON, of _: String) {}
        func sharedReadings(of _: String) -> Observable<JSON> {
            wire.filter { $0.from != ObjectIdentifier(self) }.map(\.reading)
        }
        func catchUp() -> Single<Void> { .just(()) }
        func ask(_: String, _: JSON) -> Single<JSON?> { .never() }
        func answer(_: String, with _: @escaping (JSON) -> Single<JSON>) -> any Disposable { Disposables.create() }
    }

    private let first: Node
    private let second: Node

    init() {
        let wire = PublishRelay<(from: ObjectIdentifier, reading: JSON)>()
        (first, second) = (Node(on: wire), Node(on: wire))
    }

    /// The lease starts with the first node, and moves at `handover`.
    private func run(handover: Int, until end: Int) throws {
        for node in [first, second] { _ = try node.world.http("every: 10s").keepFresh() }
        first.hasLease.accept(true)
        for moment in 1...end {
            for node in moment <= handover ? [second, first] : [first, second] { node.world.time.advanceTo(moment) }
            guard moment == handover else { continue }
            first.hasLease.accept(false)
            second.hasLease.accept(true)
        }
    }

    @Test func twoNodesTogetherMakeTheRequestsOfOne() throws {
        try run(handover: 23, until: 45)
        #expect(first.world.requestTimes == [0, 10, 20])
        #expect(second.world.requestTimes == [30, 40])
        #expect(first.world.pool["a"]?.reading == Reading(value: 1, time: VirtualSources.epoch + 40_000))
    }

    @Test func aPauseThatTheUpstreamAskedForOutlastsAHandover() throws {
        first.world.answer("", status: 429, headers: ["Retry-After": "100"])
        try run(handover: 3, until: 105)
        #expect(first.world.requestTimes == [0])
        #expect(second.world.requestTimes == [100])
    }
}
