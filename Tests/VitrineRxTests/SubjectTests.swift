import Testing
import VitrineRx

struct SubjectTests {
    @Test func publishSubjectGivesLateObserversOnlyItsEnding() {
        let subject = PublishSubject<Int>()
        subject.onNext(1)
        subject.onError(Failure())
        subject.onCompleted()
        #expect(marbles(subject) == "#")
    }

    @Test func behaviorSubjectReplaysItsValueUntilItEnds() throws {
        let subject = BehaviorSubject(value: 1)
        subject.onNext(2)
        #expect(marbles(subject) == "2")
        #expect(try subject.value() == 2)
        subject.onError(Failure())
        #expect(marbles(subject) == "#")
        #expect(throws: Failure.self) { try subject.value() }
    }

    @Test(arguments: [(-1, "|"), (0, "|"), (2, "2 3 |"), (.max, "1 2 3 |")])
    func replaySubjectReplaysAfterItEnds(bufferSize: Int, expected: String) {
        let subject = ReplaySubject<Int>.create(bufferSize: bufferSize)
        _ = Observable.of(1, 2, 3).bind(to: subject)
        #expect(marbles(subject) == expected)
    }

    @Test func relaysOutliveWhatIsBoundToThem() {
        let (state, events) = (BehaviorRelay(value: 0), PublishRelay<Int?>())
        let (states, heard) = (Log(state.asDriver()), Log(events.asSignal()))
        _ = Observable.just(1).bind(to: state)
        _ = Observable.just(1).bind(to: events)
        state.accept(2)
        #expect(states.text == "0 1 2" && state.value == 2)
        #expect(heard.text == "Optional(1)")
    }

    @Test func manyObserversHearInSubscriptionOrderAfterChurn() {
        let subject = PublishSubject<Void>()
        var heard: [Int] = []
        func join(_ number: Int) -> Disposable { subject.bind { heard.append(number) } }
        let early = (0..<10_000).map(join)
        for (number, subscription) in early.enumerated() where number % 7 != 3 { subscription.dispose() }
        let late = join(10_000)
        subject.onNext(())
        #expect(heard == (0..<10_000).filter { $0 % 7 == 3 } + [10_000])
        Disposables.create(early + [late]).dispose()
        #expect(!subject.hasObservers)
    }

    @Test func releasedSubjectReleasesItsObservers() {
        weak var watched: Token?
        do {
            let token = Token()
            watched = token
            _ = PublishSubject<Int>().bind { _ in _ = token }
        }
        #expect(watched == nil)
    }
}

struct SharingTests {
    private let subject = PublishSubject<Int>()

    @Test func observersShareOneSubscriptionUntilTheLastLeaves() {
        var subscriptions = 0
        let shared = subject.do(onSubscribe: { subscriptions += 1 }).share()
        let (first, second) = (Log(shared), Log(shared))
        first.subscription.dispose()
        subject.onNext(1)
        second.subscription.dispose()
        #expect(second.text == "1" && subscriptions == 1)
        #expect(!subject.hasObservers)
    }

    @Test(arguments: [(SubjectLifetimeScope.whileConnected, "2"), (.forever, "1 2")])
    func scopeDecidesWhetherReplayOutlivesTheObservers(scope: SubjectLifetimeScope, expected: String) {
        let shared = subject.share(replay: 1, scope: scope)
        let first = Log(shared)
        subject.onNext(1)
        first.subscription.dispose()
        let second = Log(shared)
        subject.onNext(2)
        #expect(second.text == expected)
    }

    @Test(arguments: [(SubjectLifetimeScope.whileConnected, "1 2 |"), (.forever, "1 1 |")])
    func scopeDecidesWhetherAnEndedSourceRunsAgain(scope: SubjectLifetimeScope, expected: String) {
        var runs = 0
        let shared = Observable.of(()).map { runs += 1 }.map { runs }.share(replay: 1, scope: scope)
        #expect(marbles(shared.concat(shared)) == expected)
    }

    @Test func sourceThatKeepsNoObserverStaysShared() {
        let shared = Observable.never().startWith(1, 2).share(replay: 1)
        let (first, second) = (Log(shared), Log(shared))
        #expect(first.text == "1 2" && second.text == "2")
    }

    @Test func newcomerTakesAVacantFirstPlaceAsInRxSwift() {
        let shared = subject.share()
        var heard: [String] = []
        let leaver = shared.subscribe()
        let bag = DisposeBag(disposing: shared.bind { _ in heard.append("stayer") })
        leaver.dispose()
        shared.bind { _ in heard.append("newcomer") }.disposed(by: bag)
        withExtendedLifetime(bag) { subject.onNext(1) }
        #expect(heard == ["newcomer", "stayer"])
    }
}
