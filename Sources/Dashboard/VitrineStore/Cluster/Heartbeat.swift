import VitrineRx

/// Tells Redis every second that this node lives and which duties it wants, and learns which it has and who else lives.
final class Heartbeat {
    private final class Duty {
        var subscribers = 0
        /// What Redis last said, which `isHeld` follows.
        var isGranted = false
        let isHeld = BehaviorRelay(value: false)
    }

    /// Nil until the first beat.
    let others = BehaviorRelay<[String: String]?>(value: nil)

    private let identity: [String]
    private let scheduler: any SchedulerType
    private var duties: [String: Duty] = [:]
    private let wishesChanged = PublishRelay<Void>()

    init(node: String, name: String, inboxes: String, scheduler: any SchedulerType) {
        identity = [node, name, inboxes]
        self.scheduler = scheduler
    }

    func lease(_ name: String) -> Observable<Bool> {
        .deferred { [self] in
            let duty = duties[name] ?? Duty()
            (duties[name], duty.subscribers) = (duty, duty.subscribers + 1)
            wishesChanged.accept(())
            return duty.isHeld.distinctUntilChanged().do(onDispose: { [self] in
                duty.subscribers -= 1
                if duty.subscribers == 0 { duties[name] = nil }
                wishesChanged.accept(())
            })
        }
    }

    /// Emits after each beat. Every duty ends with it, which is before Redis would give one to another node.
    func beat(on link: Link) -> Observable<Void> {
        let seconds = Observable<Int>.interval(.seconds(1), scheduler: scheduler).map { _ in }.startWith(())
        return Observable.merge(seconds, wishesChanged.debounce(.milliseconds(1), scheduler: scheduler))
            .flatMap { [self] in
                link.call("beat", identity, payload: Array(duties.keys.joined(separator: " ").utf8)).asObservable()
            }
            .map(hear).do(onDispose: { self.grant([]) })
    }

    /// Thousands may change hands at once, so each gets a timer, of which the loop runs only so many in a turn.
    private func grant(_ names: Set<String>) {
        for (name, duty) in duties where duty.isGranted != names.contains(name) {
            duty.isGranted.toggle()
            _ = scheduler.schedule(after: .zero) { duty.isHeld.accept(duty.isGranted) }
        }
    }

    private func hear(_ reply: RedisReply) {

        let nodes = Dictionary(reply[1].items.map { ($0[0].text, $0[1].text) }, uniquingKeysWith: { $1 })
        if nodes != others.value { others.accept(nodes) }
        grant(Set(reply[0].items.map(\.text)))
    }
}
