import Testing
import VitrineRx
import VitrineTesting

struct OperatorTests {
    private let scheduler = TestScheduler.exact()

    @Test(arguments: OperatorCase.all)
    func completingSourceGivesItsTimeline(_ operation: OperatorCase) {
        #expect(run(operation, ending: [.completed(100)]).timeline == joined(operation.before, operation.completed))
    }

    @Test(arguments: OperatorCase.all)
    func failingSourceGivesItsTimeline(_ operation: OperatorCase) {
        #expect(run(operation, ending: [.error(100, Failure())]).timeline == joined(operation.before, operation.failed))
    }

    @Test(arguments: OperatorCase.all)
    func silentSourceGivesItsTimeline(_ operation: OperatorCase) {
        #expect(run(operation, ending: []).timeline == joined(operation.before, operation.silent))
    }

    @Test(arguments: OperatorCase.all)
    func disposalStopsEventsAndTimers(_ operation: OperatorCase) {
        let early = operation.before.split(separator: " ").filter { $0 < "213" }.joined(separator: " ")
        #expect(run(operation, ending: [.completed(100)], disposed: 213).timeline == early)
        #expect(scheduler.clock == 213)
    }

    @Test(arguments: OperatorCase.all, [Event<Int>.completed.marble, Event<Int>.error(Failure()).marble, "disposal"])
    func endingReleasesSourceAndObserver(_ operation: OperatorCase, ending: String) {
        weak var upstream: Token?
        weak var downstream: Token?
        do {
            let (above, below) = (Token(), Token())
            (upstream, downstream) = (above, below)
            let subject = PublishSubject<Int>()
            let source = subject.do(onNext: { _ in _ = above })
            let subscription = operation.apply(source, scheduler).subscribe { (_: Event<Int>) in _ = below }
            scheduler.advanceTo(6)
            subject.onNext(1)
            switch ending {
            case "|": subject.onCompleted()
            case "#": subject.onError(Failure())
            default: subscription.dispose()
            }
            scheduler.start()
        }
        #expect(upstream == nil && downstream == nil)
    }

    /// Also checks that the source was subscribed to, and was let go of by the time of disposal.
    private func run(
        _ operation: OperatorCase, ending: [Recorded<Event<Int>>], disposed: TestTime = 1000
    ) -> TestableObserver<Int> {
        let source = scheduler.createColdObservable([.next(10, 1), .next(20, 2), .next(60, 3)] + ending)
        let observer = scheduler.start(disposed: disposed) { operation.apply(source.asObservable(), scheduler) }
        #expect(source.subscriptions.last?.unsubscribe ?? .max <= disposed)
        return observer
    }

    private func joined(_ parts: String...) -> String { parts.filter { !$0.isEmpty }.joined(separator: " ") }
}
