import VitrineLoop
import VitrineRx
import VitrineSupport

/// Keeps this node joined to Redis: connects, catches up, beats, and starts over after any fault.
final class Membership {
    enum State {
        case starting
        case joined(Link, Follower)
        case cutOff(cause: String)
    }

    let state = BehaviorRelay(value: State.starting)

    private let address: RedisAddress
    private let log: Log
    private let disposeBag = DisposeBag()

    init(address: RedisAddress, log: Log) {
        self.address = address
        self.log = log
    }

    func start(replica: Replica, readings: SharedReadings, calls: PeerCalls, heartbeat: Heartbeat, loop: EventLoop) {
        Link.open(to: address, loop: loop).flatMap { link in
            let follower = Follower(link: link, replica: replica, readings: readings)
            return calls.listen(on: link).flatMap(follower.follow).flatMap { [weak self] in
                self?.didJoin(link, follower)
                // The readings come first, so that a node knows what has been fetched before it gets a lease.
                return readings.exchange(over: link).flatMap { heartbeat.beat(on: link) }
            }
        }
        .do(onError: { [weak self] in self?.didFail($0) })
        .retry { (errors: Observable<any Error>) in
            errors.flatMap { _ in Observable<Int>.timer(.milliseconds(.random(in: 250...750)), scheduler: loop) }
        }
        .subscribe().disposed(by: disposeBag)
    }

    /// Does something with Redis, or fails at once while that is out of reach. Any failure is a ``StoreError``.
    func whileJoined<Value>(_ work: @escaping (Link, Follower) throws -> Single<Value>) -> Single<Value> {
        .deferred { [self] in
            switch state.value {
            case .joined(let link, let follower): try work(link, follower).catch { .error(Self.explain($0)) }
            case .starting: .error(StoreError(.unavailable, "this node has not reached Redis yet; try again soon"))
            case .cutOff(let cause):
                .error(StoreError(.unavailable, "Redis is out of reach (\(cause)); try again soon"))
            }
        }
    }

    private func didJoin(_ link: Link, _ follower: Follower) {
        log.info("Joined the cluster on Redis at \(address).")
        state.accept(.joined(link, follower))
    }

    private func didFail(_ error: any Error) {
        // Redis quotes the arguments of a command that it does not know.
        let cause = address.credentials.suffix(1).reduce("\(error)") { $0.replacing($1, with: "***") }
        if case .cutOff(cause) = state.value { return }
        log.warning(
            "Redis at \(address) cannot be used (\(cause)). Viewers keep their last values and pushes are refused "
                + "until it can; check it and cluster.redis.")
        state.accept(.cutOff(cause: cause))
    }

    private static func explain(_ error: any Error) -> any Error {
        guard let error = error as? RedisError else { return error }
        guard error.isRefusal else {
            return StoreError(.unconfirmed, "Redis did not confirm it (\(error)); try again soon")
        }
        return error.isLackOfMemory
            ? StoreError(.full, "Redis has no memory left; raise its maxmemory")
            : StoreError(.unavailable, "Redis refused it (\(error)); try again soon")
    }
}
