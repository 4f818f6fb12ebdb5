import Testing
import VitrineRx
import VitrineTesting

/// An operator applied to a source that sends 1, 2 and 3 at 210, 220 and 260, and may end at 300.
struct OperatorCase: Sendable, CustomTestStringConvertible {
    let testDescription: String
    /// What comes out before 300.
    let before: String
    /// What follows if the source completes, if it fails, and if it stays silent.
    let completed: String
    let failed: String
    let silent: String
    let apply: @Sendable (Observable<Int>, TestScheduler) -> Observable<Int>

    init(
        _ name: String, _ before: String, completed: String = "300:|", failed: String = "300:#", silent: String = "",
        apply: @escaping @Sendable (Observable<Int>, TestScheduler) -> Observable<Int>
    ) {
        testDescription = name
        self.before = before
        self.completed = completed
        self.failed = failed
        self.silent = silent
        self.apply = apply
    }

    /// A case that ends before its source does.
    static func early(
        _ name: String, _ timeline: String,
        apply: @escaping @Sendable (Observable<Int>, TestScheduler) -> Observable<Int>
    ) -> Self {
        Self(name, timeline, completed: "", failed: "", apply: apply)
    }

    static let all = transforming + filtering + combining + recovering + timing + batching + choosing

    private static let unchanged = "210:1 220:2 260:3"

    private static let transforming: [Self] = [
        Self("map", "210:2 220:4 260:6") { a, _ in a.map { $0 * 2 } },
        .early("map that throws", "210:1 220:#") { a, _ in a.map { if $0 == 2 { throw Failure() } else { $0 } } },
        Self("compactMap", "220:2") { a, _ in a.compactMap { $0 == 2 ? $0 : nil } },
        Self("scan", "210:1 220:3 260:6") { a, _ in a.scan(0, accumulator: +) },
        Self("scan(into:)", "210:1 220:3 260:6") { a, _ in a.scan(into: 0) { $0 += $1 } },
        Self("reduce", "", completed: "300:6 300:|") { a, _ in a.reduce(0, accumulator: +) },
        Self("toArray", "", completed: "300:3 300:|") { a, _ in a.toArray().asObservable().map(\.count) },
        Self("enumerated", "210:0 220:1 260:2") { a, _ in a.enumerated().map(\.index) },
        Self("materialize", unchanged, completed: "300:0 300:|", failed: "300:0 300:|") { a, _ in
            a.materialize().map { $0.element ?? 0 }
        },
        Self("dematerialize", unchanged) { a, _ in a.materialize().dematerialize() },
        Self("do", unchanged) { a, _ in a.do(onNext: { _ in }) },
        .early("do that throws", "210:#") { a, _ in a.do(onNext: { _ in throw Failure() }) },
        Self("deferred", unchanged) { a, _ in .deferred { a } },
        Self("create", unchanged) { a, _ in .create { a.subscribe($0) } },
        Self("share", unchanged) { a, _ in a.share() },
        Self("share(replay:)", unchanged) { a, _ in a.share(replay: 2) },
        Self("share(scope: .forever)", unchanged) { a, _ in a.share(replay: 1, scope: .forever) },
    ]

    private static let filtering: [Self] = [
        Self("filter", "210:1 260:3") { a, _ in a.filter { $0 != 2 } },
        Self("ignoreElements", "") { a, _ in a.ignoreElements().map { _ -> Int in } },
        Self("distinctUntilChanged", "210:0 220:1") { a, _ in a.map { $0 / 2 }.distinctUntilChanged() },
        Self("distinctUntilChanged by key", "210:1 220:2") { a, _ in a.distinctUntilChanged { $0 / 2 } },
        .early("take", "210:1 220:2 220:|") { a, _ in a.take(2) },
        Self("take more than there is", unchanged) { a, _ in a.take(4) },
        .early("take(while:)", "210:1 220:|") { a, _ in a.take(while: { $0 < 2 }) },
        .early("take inclusive", "210:1 220:2 220:|") { a, _ in a.take(until: { $0 == 2 }, behavior: .inclusive) },
        .early("take(until:)", "210:1 215:|") { a, clock in a.take(until: clock.tick(after: 15)) },
        Self("take(until:) an empty one", unchanged) { a, _ in a.take(until: Observable<Int>.empty()) },
        .early("first", "210:1 210:|") { a, _ in a.first().asObservable().compactMap { $0 } },
        .early("asSingle of several", "220:#") { a, _ in a.asSingle().asObservable() },
        Self("asSingle of one", "", completed: "300:3 300:|") { a, _ in a.skip(2).asSingle().asObservable() },
        Self("asSingle of none", "", completed: "300:#") { a, _ in a.skip(3).asSingle().asObservable() },
        Self("skip", "260:3") { a, _ in a.skip(2) },
        Self("skip(while:)", "220:2 260:3") { a, _ in a.skip(while: { $0 != 2 }) },
        Self("skip(until:)", "220:2 260:3") { a, clock in a.skip(until: clock.tick(after: 15)) },
    ]

    private static let combining: [Self] = [
        Self("startWith", "200:8 200:9 \(unchanged)") { a, _ in a.startWith(8, 9) },
        Self("concat", unchanged, completed: "300:9 300:|") { a, _ in a.concat(Observable.just(9)) },
        Self("ifEmpty of some", unchanged) { a, _ in a.ifEmpty(default: 9) },
        Self("ifEmpty of none", "", completed: "300:9 300:|") { a, _ in a.skip(3).ifEmpty(default: 9) },
        Self("merge", "210:1 215:0 220:2 260:3") { a, clock in .merge(a, clock.tick(after: 15)) },
        Self("flatMap", "225:1 235:2 275:3") { a, clock in a.flatMap { clock.tick(after: 15, $0) } },
        Self("flatMapFirst", "225:1 275:3") { a, clock in a.flatMapFirst { clock.tick(after: 15, $0) } },
        Self("flatMapLatest", "235:2 275:3") { a, clock in a.flatMapLatest { clock.tick(after: 15, $0) } },
        Self("switchLatest", "", completed: "310:3 310:|", silent: "310:3") { a, clock in
            a.map { clock.tick(after: 50, $0) }.switchLatest()
        },
        Self("concatMap", "245:1 280:2", completed: "315:3 315:|", silent: "315:3") { a, clock in
            a.concatMap { clock.tick(after: 35, $0) }
        },
        Self("withLatestFrom", "220:12 260:13") { a, clock in
            a.withLatestFrom(clock.tick(after: 15, 10), resultSelector: +)
        },
        Self("combineLatest", "215:11 220:12 260:13") { a, clock in
            .combineLatest(a, clock.tick(after: 15, 10), resultSelector: +)
        },
        .early("combineLatest with an empty one", "210:|") { a, _ in
            .combineLatest(a, Observable<Int>.empty(), resultSelector: +)
        },
        Self("combineLatest of a collection", "210:11 220:12 260:13") { a, _ in
            .combineLatest([a, .just(10)]) { $0.reduce(0, +) }
        },
        Self("zip", "210:11 220:22") { a, _ in .zip(a, Observable.of(10, 20), resultSelector: +) },
        .early("zip of a collection", "210:11 220:22 260:|") { a, _ in .zip([a, .of(10, 20)]) { $0.reduce(0, +) } },
    ]

    private static let recovering: [Self] = [
        Self("catch", unchanged, failed: "305:9 305:|") { a, clock in a.catch { _ in clock.tick(after: 5, 9) } },
        Self("catchAndReturn", unchanged, failed: "300:9 300:|") { a, _ in a.catchAndReturn(9) },
        Self("retry once", unchanged, failed: "310:1 320:2 360:3 400:#") { a, _ in a.retry(2) },
        Self("retry(when:)", unchanged, failed: "315:1 325:2 365:3 405:#") { a, clock in
            a.retry { errors in
                errors.enumerated().flatMap { $0.index == 0 ? clock.tick(after: 5) : .error($0.element) }
            }
        },
        Self("asDriver", unchanged, failed: "300:9 300:|") { a, _ in a.asDriver(onErrorJustReturn: 9).asObservable() },
        Self("asSignal", unchanged, failed: "300:|") { a, _ in a.asSignal(onErrorSignalWith: .empty()).asObservable() },
    ]

    private static let timing: [Self] = [
        Self("debounce", "235:2 275:3") { a, clock in a.debounce(.seconds(15), scheduler: clock) },
        Self("debounce past the end", "", completed: "300:3 300:|", silent: "310:3") { a, clock in
            a.debounce(.seconds(50), scheduler: clock)
        },
        Self("throttle", "210:1", completed: "310:3 310:|", silent: "310:3") { a, clock in
            a.throttle(.seconds(100), scheduler: clock)
        },
        Self("throttle(latest: false)", "210:1 260:3") { a, clock in
            a.throttle(.seconds(50), latest: false, scheduler: clock)
        },
        Self("delay", "260:1 270:2", completed: "310:3 350:|", silent: "310:3") { a, clock in
            a.delay(.seconds(50), scheduler: clock)
        },
        Self("delaySubscription", "215:1 225:2 265:3", completed: "305:|", failed: "305:#") { a, clock in
            a.delaySubscription(.seconds(5), scheduler: clock)
        },
        Self("timeout", unchanged, silent: "310:#") { a, clock in a.timeout(.seconds(50), scheduler: clock) },
        Self("timeout that never comes", unchanged) { a, clock in a.timeout(.never, scheduler: clock) },
        .early("timeout(other:)", "210:1 220:2 250:9 250:|") { a, clock in
            a.timeout(.seconds(30), other: Observable.just(9), scheduler: clock)
        },
        Self("observe(on:)", unchanged) { a, clock in a.observe(on: clock) },
        Self("subscribe(on:)", unchanged) { a, clock in a.subscribe(on: clock) },
    ]
}
