import Testing
import VitrineRx
import VitrineSupport
import VitrineTesting

struct TurnQueueTests {
    let time = TestScheduler(initialClock: 0, simulateProcessingDelay: false)

    func work(lasting seconds: Int, onStart: @escaping () -> Void) -> Observable<Int> {
        Observable<Int>.timer(.seconds(seconds), scheduler: time).do(onSubscribe: onStart)
    }

    @Test func onlySoManyRunAtOnceAndAWithdrawnJobNever() {
        let queue = TurnQueue(width: 2)
        var starts: [Int] = []
        let jobs = (0..<6).map { _ in
            queue.run(work(lasting: 3) { starts.append(time.clock) }.asSingle()).subscribe { _ in }
        }
        for job in jobs.prefix(3) { job.dispose() }
        time.advanceTo(100)
        #expect((starts, queue.count) == ([0, 0, 3, 3, 6], 0))
    }

    @Test func aSlowJobGivesUpItsTurnAndACancelledOneAtOnce() {
        let queue = TurnQueue()
        var (starts, results) = ([Int](), 0)
        let jobs = [10, 10, 1, 1].map { seconds in
            queue.admit(work(lasting: seconds) { starts.append(time.clock) }, for: .seconds(4), on: time)
                .subscribe(onNext: { _ in results += 1 })
        }
        time.advanceTo(5)
        jobs[1].dispose()
        time.advanceTo(100)
        #expect((starts, results) == ([0, 4, 5, 6], 3))
    }

    @Test func aLongLineOfJobsThatEndAtOnceOverflowsNoStack() {
        let queue = TurnQueue()
        var done = 0
        _ = queue.run(work(lasting: 1) {}.asSingle()).subscribe { _ in }
        for _ in 0..<50_000 { _ = queue.run(Single.just(0)).subscribe { _ in done += 1 } }
        time.advanceTo(1)
        #expect(done == 50_000)
    }
}
