import VitrineRx
import VitrineTesting

extension OperatorCase {
    /// A batch is shown as its digits, so `[1, 2]` is 12 and an empty one 0.
    private static func digits(_ batch: [Int]) -> Int { batch.reduce(0) { $0 * 10 + $1 } }

    static let batching: [Self] = [
        Self("buffer by count", "220:12", completed: "300:3 300:|") { a, time in
            a.buffer(timeSpan: .never, count: 2, scheduler: time).map(digits)
        },
        .early("buffer by time", "245:12 290:3 290:|") { a, time in
            a.buffer(timeSpan: 45, count: 9, scheduler: time).map(digits).take(2)
        },
        Self("window", "220:12", completed: "300:3 300:|") { a, time in
            a.window(timeSpan: .never, count: 2, scheduler: time).flatMapLatest { $0.toArray() }.map(digits)
        },
        Self("groupBy", "", completed: "300:113 300:2 300:|") { a, _ in
            a.groupBy { $0 % 2 }.flatMap { group in group.toArray().map { group.key * 100 + digits($0) } }
        },
        Self("a group that outlives the others", "210:1 260:3") { a, _ in a.groupBy { $0 % 2 }.take(1).merge() },
        Self("takeLast", "", completed: "300:2 300:3 300:|") { a, _ in a.takeLast(2) },
        Self("reduce and mapResult", "", completed: "300:-6 300:|") { a, _ in a.reduce(0, accumulator: +) { -$0 } },
    ]

    static let choosing: [Self] = [
        .early("element(at:)", "220:2 220:|") { a, _ in a.element(at: 1) },
        Self("element(at:) beyond the end", "", completed: "300:#") { a, _ in a.element(at: 3) },
        .early("single of several", "210:1 220:#") { a, _ in a.single() },
        Self("single that satisfies", "220:2") { a, _ in a.single { $0 == 2 } },
        .early("take(for:)", "210:1 220:2 230:|") { a, time in a.take(for: .seconds(30), scheduler: time) },
        Self("timed skip", "220:2 260:3") { a, time in a.skip(.seconds(15), scheduler: time) },
        .early("sample", "235:2 270:3 270:|") { a, time in
            a.sample(Observable<Int>.interval(35, scheduler: time)).take(2)
        },
        Self("amb that wins", "210:1 220:2 260:3") { a, time in a.amb(time.tick(after: 15, 9)) },
        .early("amb that loses", "205:9 205:|") { a, time in a.amb(time.tick(after: 5, 9)) },
        Self("merge(maxConcurrent:)", "260:1 270:2", completed: "310:3 310:|", silent: "310:3") { a, time in
            a.map { time.tick(after: 50, $0) }.merge(maxConcurrent: 2)
        },
        Self("publish and refCount", "210:1 220:2 260:3") { a, _ in a.publish().refCount() },
        Self("multicast with a selector", "220:12 260:23") { a, _ in
            a.multicast(PublishSubject.init) { shared in .zip(shared, shared.skip(1)) { $0 * 10 + $1 } }
        },
        Self("using", "210:1 220:2 260:3") { a, _ in .using({ SerialDisposable() }, observableFactory: { _ in a }) },
        Self("observe on the main scheduler", "210:1 220:2 260:3") { a, time in
            MainScheduler.mock(scheduler: time) { a.observeOn(MainScheduler.instance) }
        },
        Self("infallible", "210:2 220:4 260:6", failed: "300:0 300:|") { a, _ in
            a.asInfallible(onErrorJustReturn: 0).map { $0 * 2 }.asObservable()
        },
    ]
}
