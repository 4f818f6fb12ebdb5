import Testing
import VitrineRx
import VitrineTesting

struct SchedulerTests {
    private let scheduler = TestScheduler.exact()

    @Test func workRunsByTimeAndThenByArrival() {
        var order: [Int] = []
        for number in 0..<30 { scheduler.scheduleAt(3 - number % 3) { order.append(number) } }
        scheduler.start()
        #expect(order == [2, 1, 0].flatMap { stride(from: $0, to: 30, by: 3) })
    }

    @Test func advancingRunsOnlyWhatIsDue() {
        let log = Log(Observable<Int>.interval(.seconds(10), scheduler: scheduler))
        scheduler.advanceTo(25)
        #expect(log.text == "0 1" && scheduler.now == .seconds(25))
    }

    @Test func offloadedWorkAnswersLaterInTheSameInstant() {
        var answers: [Int] = []
        scheduler.offload(work: { 6 * 7 }, then: { answers.append($0) })
        #expect(answers.isEmpty)
        scheduler.start()
        #expect(answers == [42] && scheduler.now == .zero)
    }

    @Test func stopEndsARunThatWouldBeEndless() {
        let log = Log(Observable<Int>.timer(.seconds(1), period: .seconds(10), scheduler: scheduler))
        scheduler.scheduleAt(15, action: scheduler.stop)
        scheduler.start()
        #expect(log.text == "0 1")
    }

    @Test func processingDelayPutsEachEventATickLater() {
        let slow = TestScheduler(initialClock: 0)
        #expect(slow.start { Observable.of(1, 2).observe(on: slow) }.timeline == "201:1 202:2 203:|")
    }

    @Test func resolutionSetsTheLengthOfATick() {
        let fine = TestScheduler(initialClock: 0, resolution: 0.1)
        #expect(fine.start { Observable<Int>.timer(.milliseconds(300), scheduler: fine) }.timeline == "203:0 203:|")
    }

    @Test func hotSourceIgnoresWhenItIsSubscribedTo() {
        let hot = scheduler.createHotObservable([.next(150, 1), .next(250, 2)])
        #expect(scheduler.start { hot }.events == [.next(250, 2)])
        #expect(hot.subscriptions == [Subscription(200, 1000)])
    }

    @Test func disposingScheduledWorkCancelsItOrDisposesItsResult() {
        let result = SerialDisposable()
        scheduler.schedule(()) {
            Issue.record("Cancelled work ran")
            return result
        }.dispose()
        let work = scheduler.scheduleRelative((), dueTime: .seconds(1)) { result }
        scheduler.start()
        #expect(!result.isDisposed)
        work.dispose()
        #expect(result.isDisposed)
    }

    @Test func extremeIntervalsAreClamped() {
        #expect(RxTimeInterval.seconds(.min).duration == .zero)
        #expect(RxTimeInterval.seconds(.max) == .never)
        #expect(RxTimeInterval.milliseconds(2000) == .seconds(2))
    }
}
