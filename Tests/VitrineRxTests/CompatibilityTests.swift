import Testing
import VitrineRx
import VitrineTesting

/// What view models that were written for RxSwift rely on.
struct CompatibilityTests {
    private let scheduler = TestScheduler.exact()

    @Test func retryWhenGivesUpWithItsHandler() {
        let request = scheduler.createColdObservable([Recorded<Event<Int>>.error(10, Failure())])
        #expect(scheduler.start { request.retry(when: { $0.take(3) }) }.timeline == "240:|")
        #expect(request.subscriptions.count == 4)
    }

    @Test func singleThatGivesUpRetryingFails() {
        #expect(marbles(Single<Int>.error(Failure()).retry(when: { $0.take(1) })) == "#")
        #expect(marbles(Maybe<Int>.error(Failure()).retry(when: { $0.take(1) })) == "|")
    }

    @Test func zipOfACollectionEndsWhenTheOthersAreSpent() {
        let short = scheduler.createHotObservable([.next(210, 1), .completed(220)])
        let long = scheduler.createHotObservable([.next(215, 2), .next(230, 3), .completed(400)])
        #expect(scheduler.start { Observable.zip([short, long]) }.timeline == "215:[1, 2] 230:|")
    }

    @Test func subscribeOnDisposesInALaterTurn() {
        let scheduler = TestScheduler(initialClock: 0)
        let source = scheduler.createHotObservable([.next(210, 1)])
        #expect(scheduler.start { source.subscribe(on: scheduler) }.timeline == "210:1")
        #expect(source.subscriptions == [Subscription(201, 1001)])
    }

    @Test func eightSourcesKeepTheirOrder() {
        let (o, s, d) = (Observable<Int>.just, Single<Int>.just, Driver<Int>.just)
        let (m, i) = (Maybe<Int>.just, Infallible<Int>.just)
        let all = "(1, 2, 3, 4, 5, 6, 7, 8) |"
        #expect(marbles(Observable.combineLatest(o(1), o(2), o(3), o(4), o(5), o(6), o(7), o(8))) == all)
        #expect(marbles(Observable.zip(o(1), o(2), o(3), o(4), o(5), o(6), o(7), o(8))) == all)
        #expect(marbles(Driver.combineLatest(d(1), d(2), d(3), d(4), d(5), d(6), d(7), d(8))) == all)
        #expect(marbles(Driver.zip(d(1), d(2), d(3), d(4), d(5), d(6), d(7), d(8))) == all)
        #expect(marbles(Single.zip(s(1), s(2), s(3), s(4), s(5), s(6), s(7), s(8))) == all)
        #expect(marbles(Maybe.zip(m(1), m(2), m(3), m(4), m(5), m(6), m(7), m(8))) == all)
        #expect(marbles(Infallible.combineLatest(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8))) == all)
        #expect(
            marbles(Driver.combineLatest(d(1), d(2), d(3), d(4), d(5)) { [$4, $3, $2, $1, $0] }) == "[5, 4, 3, 2, 1] |")
    }

    @Test func primitiveSequencesTurnIntoEachOther() {
        #expect(marbles(Single.just(1).filter { $0 > 1 }.ifEmpty(default: 7)) == "7 |")
        #expect(marbles(Single.just(1).asCompletable().andThen(Maybe.just(2))) == "2 |")
        #expect(marbles(Completable.error(Failure()).andThen(Single.just(2))) == "#")
        #expect(marbles(Completable.zip(.empty(), .never())) == "")
        #expect(marbles(Observable.of(1, 2).asMaybe()) == "#")
        #expect(marbles(Observable<Int>.empty().asMaybe()) == "|")
    }

    @Test func maybeTellsOfOneOutcomeOnly() {
        var heard: [String] = []
        for maybe in [Maybe<Int?>.just(nil), .empty(), .error(Failure())] {
            _ = maybe.subscribe(
                onSuccess: { _ in heard.append("success") }, onError: { _ in heard.append("error") },
                onCompleted: { heard.append("completed") })
        }
        #expect(heard == ["success", "completed", "error"])
    }

    @Test func asyncSubjectSendsItsLastElementToEarlyAndLateObservers() {
        let subject = AsyncSubject<Int>()
        let early = Log(subject)
        subject.onNext(1)
        subject.onNext(2)
        #expect(early.text == "")
        subject.onCompleted()
        #expect(early.text == "2 |" && marbles(subject) == "2 |")
    }

    @Test func replayRelayReplays() {
        let relay = ReplayRelay<Int>.create(bufferSize: 2)
        _ = Observable.of(1, 2, 3).bind(to: relay)
        #expect(marbles(relay) == "2 3")
    }

    @Test func connectableSendsOnlyWhileConnected() {
        let subject = PublishSubject<Int>()
        let replayed = subject.replay(1)
        let log = Log(replayed)
        subject.onNext(1)
        let connection = replayed.connect()
        subject.onNext(2)
        #expect(marbles(replayed) == "2")
        connection.dispose()
        subject.onNext(3)
        #expect(log.text == "2" && !subject.hasObservers)
    }

    @Test func connectionWaitsForTheWholeChain() {
        let shared = Observable.of(1, 2).share(scope: .forever)
        #expect(marbles(Observable.zip(shared, shared)) == "(1, 1) (2, 2) |")
        #expect(marbles(Observable.from(1...).publish().refCount().take(2)) == "1 2 |")
    }

    @Test func releasedSubjectTakesTheObserversOfItsShareWithIt() {
        weak var released: Token?
        do {
            let token = Token()
            released = token
            _ = PublishSubject<Int>().share().bind { _ in _ = token }
        }
        #expect(released == nil)
    }

    @Test func controlPropertyReadsAndWrites() {
        let text = BehaviorSubject<String?>(value: nil)
        let property = ControlProperty(values: text, valueSink: text).orEmpty
        let (all, changes) = (Log(property.asDriver()), Log(property.changed.asSignal()))
        _ = Observable.just("a").bind(to: property)
        #expect(all.text == " a" && changes.text == "a")
    }

    @Test func generatedSequencesStopWhenTaken() {
        #expect(
            marbles(Observable.generate(initialState: 1, condition: { $0 < 9 }, iterate: { $0 * 2 })) == "1 2 4 8 |")
        #expect(marbles(Observable.repeatElement(7).take(2)) == "7 7 |")
        #expect(scheduler.start { Observable.of(1, 2, scheduler: scheduler) }.timeline == "200:1 200:2 200:|")
    }

    @Test func failingOperatorStopsAnEndlessSequence() {
        #expect(
            marbles(Observable.from(1...).filter { _ in true }.map { if $0 < 3 { $0 } else { throw Failure() } })
                == "1 2 #")
    }

    @Test func longBacklogOfAMergeKeepsTheStackFlat() {
        let gate = PublishSubject<Int>()
        let sources = Observable.from(0...100_001).map { $0 < 2 ? gate : Observable.just(1) }
        let log = Log(sources.merge(maxConcurrent: 2).reduce(0, accumulator: +))
        gate.onCompleted()
        #expect(log.text == "100000 |")
    }

    @Test func errorsThatAreNoCasesCanStillBeCaught() {
        let named = Observable.just(1).element(at: 1).catchError { error in
            if case RxError.argumentOutOfRange = error { .just(0) } else { .error(error) }
        }
        #expect(marbles(named) == "0 |")
    }

    @Test func timeIsWrittenInAnyOfItsSpellings() {
        let spans: [RxTimeInterval] = [5, 0.3, .milliseconds(20), -1.5, 1e300]
        #expect(
            spans.map(\.duration) == [.seconds(5), .milliseconds(300), .milliseconds(20), .zero, .seconds(1 << 32)])
    }

    @Test func driversUseTheMainSchedulerWhichVirtualTimeReplaces() {
        let keys = scheduler.createHotObservable([.next(210, 1), .next(212, 2)])
        #expect(scheduler.start { keys.asDriver(onErrorJustReturn: 0).throttle(5.0) }.timeline == "210:1 215:2")
    }

    @Test func mainSchedulerUntanglesReentrantEventsWithoutWaiting() {
        let subject = PublishSubject<Int>()
        let main = MainScheduler.mock(scheduler: scheduler) { MainScheduler.instance }
        let log = Log(subject.observe(on: main).do(onNext: { if $0 < 3 { subject.onNext($0 + 1) } }))
        subject.onNext(1)
        #expect(log.text == "1 2 3")
    }

    @Test func actionMayReturnEarly() {
        let halve = Action<Int, Int> { number in
            guard number % 2 == 0 else { return .empty() }
            return .just(number / 2)
        }
        #expect(marbles(halve.execute(3)) == "|" && marbles(halve.execute(4)) == "2 |")
    }

    private final class Lamp: HasDisposeBag {
        let disposeBag = DisposeBag()
        var brightness = 0
    }

    @Test func rxBindsPropertiesForAsLongAsTheirObjectLives() {
        let dimmer = PublishSubject<Int>()
        do {
            let lamp = Lamp()
            dimmer.bind(to: lamp.rx.brightness).disposed(by: lamp.rx.disposeBag)
            dimmer.onNext(7)
            #expect(lamp.brightness == 7)
        }
        #expect(!dimmer.hasObservers)
    }

    private struct Tracker: SharedSequenceConvertibleType {
        typealias Element = Int

        func asSharedSequence() -> Driver<Int> { .just(1) }
    }

    @Test func typeOfOnesOwnGetsTheOperatorsOfADriver() {
        #expect(marbles(Tracker().map { $0 + 1 }.asDriver()) == "2 |")
    }
}
