import VitrineJSON
import VitrineRx

/// The other nodes that serve the same wall. A feature that uses this and ``Store`` works on any number of them.
package protocol Peers: AnyObject {
    /// This process among the nodes. It is letters and digits, and new at each start.
    var id: String { get }
    /// What a source's `node` key calls this node. Nil outside a cluster, where that key has no effect.
    var name: String? { get }
    /// The names of the other living nodes, by id. It replays, once they are known.
    var others: Observable<[String: String]> { get }
    /// Whether what the nodes share is out of reach, so that this node's copy may be old. It replays.
    var isCutOff: Observable<Bool> { get }

    /// Succeeds once this node has all that any node had stored, or cannot get it soon.
    func catchUp() -> Single<Void>

    /// Competes for a duty while subscribed to, and tells whether this is the one node that has it.
    func lease(_ duty: String) -> Observable<Bool>

    /// Gives the other nodes the latest result of a source.
    func share(_ reading: JSON, of source: String)
    /// The same for a result that is no news, which is passed on only if the nodes have none as recent.
    func offer(_ reading: JSON, of source: String)
    /// The latest result that another node has shared, and then each later one.
    func sharedReadings(of source: String) -> Observable<JSON>

    /// Asks every other node that answers on a topic, and gives the first answer: nil if there is no such node. Questions
    /// arrive in order, and after whatever was stored before them. It fails with a ``StoreError``.
    func ask(_ topic: String, _ question: JSON) -> Single<JSON?>
    /// Answers other nodes' questions until the result is disposed. A topic has one answerer on each node.
    func answer(_ topic: String, with reply: @escaping (JSON) -> Single<JSON>) -> any Disposable
}

/// The peers of a single node, which has every duty and nobody to talk to.
package final class NoPeers: Peers {
    package let id = ""
    package let name: String? = nil
    package let others = Observable<[String: String]>.just([:])
    package let isCutOff = Observable.just(false)

    package init() {}

    package func catchUp() -> Single<Void> { .just(()) }
    package func lease(_: String) -> Observable<Bool> { .just(true) }
    package func share(_: JSON, of _: String) {}
    package func offer(_: JSON, of _: String) {}
    package func sharedReadings(of _: String) -> Observable<JSON> { .empty() }
    package func ask(_: String, _: JSON) -> Single<JSON?> { .just(.none) }
    package func answer(_: String, with _: @escaping (JSON) -> Single<JSON>) -> any Disposable { Disposables.create() }
}
