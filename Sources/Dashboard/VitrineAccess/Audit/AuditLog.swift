import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// Who did what and when, on any node.
package final class AuditLog {
    /// Entries make room only for their own sort, so that no flood of sign-ins or of refusals washes out what was done.
    enum Sort: Character {
        case deed = "d"
        case signIn = "s"
        case refusal = "r"

        var capacity: Int {
            switch self {
            case .deed: 5000
            case .signIn: 2000
            case .refusal: 500
            }
        }
    }

    private static let collection = LogCollection.audit.rawValue
    /// Strangers can cause refusals, and each is a write.
    private static let refusalsInAMinute = 60
    private static let mostProxied = 50_000

    /// Emits when an entry has been stored or dropped.
    package var changes: Observable<Void> { store.recordChanges(in: Self.collection).map { _ in } }

    private let store: any Store
    private let clock: Clock
    /// Rising. A key is a number, a sort and something random, so that it has the order even if a clock was set back.
    private var keys: [String]
    private var lastNumber: Int
    private var recentRefusals: [Duration] = []
    private var proxied: [String: Duration] = [:]
    private let disposeBag = DisposeBag()

    init(store: any Store, clock: Clock) {
        (self.store, self.clock) = (store, clock)
        keys = store.records(in: Self.collection).keys.sorted()
        lastNumber = keys.last.map(Self.number) ?? 0
        store.recordChanges(in: Self.collection).subscribe(with: self) { $0.note($1.key, isKept: $1.record != .none) }
            .disposed(by: disposeBag)
    }

    /// The newest first.
    package func entries(limit: Int, where isWanted: (JSON) -> Bool = { _ in true }) -> [JSON] {
        let records = store.records(in: Self.collection)
        var found: [JSON] = []
        for key in keys.reversed() where found.count < limit {
            if let entry = records[key], isWanted(entry) { found.append(entry) }
        }
        return found
    }

    /// It never fails: the store logs its own failures, and what has been done stays done.
    func add(_ fields: JSONObject, as sort: Sort) -> Single<Void> {
        guard sort != .refusal || hasRoomForRefusal() else { return .just(()) }
        lastNumber += 1
        let key = "\(Self.firstNumber + lastNumber)\(sort.rawValue)\(randomToken(bytes: 4))"
        var entry: JSONObject = ["time": .integer(clock.now())]
        for (name, value) in fields { entry[name] = .some(value) }
        return store.setRecord(.object(entry), for: key, in: Self.collection)
            .do(onSuccess: { [self] in trim(sort) }).catchAndReturn(())
    }

    /// A proxy vouches for each request anew, so a sign-in there is someone's first page in a while.
    func isNewcomer(fromProxy name: String) -> Bool {
        let now = clock.scheduler.now
        guard proxied[name].map({ now - $0 >= .seconds(12 * 3600) }) ?? true else { return false }
        if proxied.count >= Self.mostProxied { proxied = [:] }
        proxied[name] = now
        return true
    }

    /// Gives every number as many digits.
    private static let firstNumber = 1_000_000_000_000
    private static let digits = 13

    private static func number(in key: String) -> Int { (Int(key.prefix(digits)) ?? firstNumber) - firstNumber }

    private func note(_ key: String, isKept: Bool) {
        guard isKept else {
            if let place = keys.firstIndex(of: key) { keys.remove(at: place) }
            return
        }
        let place = keys.lastIndex { $0 <= key }
        if place.map({ keys[$0] }) != key { keys.insert(key, at: place.map { $0 + 1 } ?? 0) }
        lastNumber = max(lastNumber, Self.number(in: key))
    }

    private func trim(_ sort: Sort) {
        guard keys.count > sort.capacity else { return }
        let own = keys.filter { $0.utf8.dropFirst(Self.digits).first == sort.rawValue.asciiValue }
        for key in own.dropLast(sort.capacity) {
            _ = store.setRecord(nil, for: key, in: Self.collection).subscribe { _ in }
        }
    }

    private func hasRoomForRefusal() -> Bool {
        let now = clock.scheduler.now
        recentRefusals.removeAll { now - $0 >= .seconds(60) }
        guard recentRefusals.count < Self.refusalsInAMinute else { return false }
        recentRefusals.append(now)
        return true
    }
}
