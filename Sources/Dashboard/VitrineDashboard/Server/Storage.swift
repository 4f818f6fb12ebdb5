import Glibc
import VitrineLoop
import VitrineStore
import VitrineSupport

/// The store and the peers: the node's own database, or with `cluster` in the configuration, Redis.
struct Storage {
    let store: any Store
    let peers: any Peers

    init(_ database: Database, cluster: ClusterSettings?, invocation: Invocation, loop: EventLoop, log: Log) throws {
        let local = try SQLiteStore(database)
        guard let redis = cluster?.redis else {
            local.leaveCluster()
            (store, peers) = (local, NoPeers())
            return
        }
        guard redis.isLoopback || !invocation.isSet(.offline) else {
            throw Failure("--offline contacts loopback addresses only, and cluster.redis is \(redis); change either.")
        }
        if invocation.adminToken == nil {
            log.warning("Every node needs the same admin token, and this one has its own; set VITRINE_TOKEN on each.")
        }
        guard invocation[.node]?.isIdentifier ?? true else {
            throw Failure("a node's name is up to 64 of A-Z, a-z, 0-9, _, . and -; change --node.")
        }
        let node = RedisCluster(at: redis, name: invocation[.node] ?? Self.hostName, local: local, loop: loop, log: log)
        (store, peers) = (node, node)
    }

    private static var hostName: String {
        var name = [UInt8](repeating: 0, count: 256)
        gethostname(&name, name.count)
        return String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    }
}
