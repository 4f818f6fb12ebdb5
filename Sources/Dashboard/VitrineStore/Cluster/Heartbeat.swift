import VitrineRx

/// Tells Redis every second that this node lives and which duties it wants, and learns which it has and who else lives.
final class Heartbeat {
    /// Nil until the first beat.
    let others = BehaviorRelay<[String: String]?>(value: nil)

    private let identity: [String]
    private let scheduler: any SchedulerType
    private let held = BehaviorRelay<Set<String>>(value: [])
    private let wishesChanged = PublishRelay<Void>()
    /// How many subscribers each duty has.
    private var wishes: [String: Int] = [:]

    init(node: String, name: String, inboxes: String, scheduler: any SchedulerType) {
        identity = [node, name, inboxes]
        self.scheduler = scheduler
    }

    func lease(_ duty: String) -> Observable<Bool> {
        held.map { $0.contains(duty) }.distinctUntilChanged().do(
            onSubscribe: { self.wish(for: duty, by: 1) }, onDispose: { self.wish(for: duty, by: -1) })
    }

    /// Emits after each beat. Every duty ends with it, which is before Redis would give one to another node.
    func beat(on link: Link) -> Observable<Void> {
        let seconds = Observable<Int>.interval(.seconds(1), scheduler: scheduler).map { _ in }.startWith(())
        return Observable.merge(seconds, wishesChanged.debounce(.milliseconds(1), scheduler: scheduler))
            .flatMap { [self] in
                link.call("beat", identity, payload: Array(wishes.keys.joined(separator: " ").utf8)).asObservable()
            }
            .map(hear).do(onDispose: { self.held.accept([]) })
    }

    private func wish(for duty: String, by change: Int) {
        let count = wishes[duty, default: 0] + change
        wishes[duty] = count > 0 ? count : nil
        if count == 0, held.value.contains(duty) { held.accept(held.value.subtracting([duty])) }
        wishesChanged.accept(())
    }

    private func hear(_ reply: RedisReply) {
        let duties = Set(reply[0].items.map(\.text)).intersection(wishes.keys)
        let nodes = Dictionary(reply[1].items.map { ($0[0].text, $0[1].text) }, uniquingKeysWith: { $1 })
        if nodes != others.value { others.accept(nodes) }
        if duties != held.value { held.accept(duties) }
    }
}
