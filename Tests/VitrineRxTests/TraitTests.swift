import Testing
import VitrineRx
import VitrineTesting

struct TraitTests {
    private let subject = PublishSubject<Int>()

    @Test func driverReplaysAndSignalDoesNot() {
        let (driver, signal) = (subject.asDriver(onErrorJustReturn: 0), subject.asSignal(onErrorJustReturn: 0))
        let bag = DisposeBag(disposing: driver.drive(), signal.emit())
        subject.onNext(1)
        withExtendedLifetime(bag) { #expect(marbles(driver) == "1" && marbles(signal) == "") }
    }

    @Test func driverOperatorRunsOnceForAllObservers() {
        var runs = 0
        let driver = subject.asDriver(onErrorDriveWith: .empty()).map { _ in runs += 1 }
        let bag = DisposeBag(disposing: driver.drive(), driver.drive())
        withExtendedLifetime(bag) { subject.onNext(1) }
        #expect(runs == 1)
    }

    @Test func driversCombineAsObservablesDo() {
        let (one, two) = (Driver.just(1), Driver.just(2))
        #expect(marbles(Driver.combineLatest(one, two)) == "(1, 2) |")
        #expect(marbles(Driver.combineLatest(one, two, one) { $0 + $1 + $2 }) == "4 |")
        #expect(marbles(Driver.combineLatest([one, two])) == "[1, 2] |")
        #expect(marbles(Driver.zip(one, two, one, two)) == "(1, 2, 1, 2) |")
        #expect(marbles(Driver.merge(one, .empty(), two).scan(0, accumulator: +).startWith(0)) == "0 1 3 |")
        #expect(marbles(Signal.of(1, 1, 2).distinctUntilChanged().flatMapLatest { Driver.just($0) }) == "1 2 |")
        #expect(marbles(Signal.just(()).withLatestFrom(two)) == "2 |")
    }

    @Test func driveAndEmitReachObserversAndRelays() {
        let relay = BehaviorRelay<Int?>(value: nil)
        let log = Log(subject)
        _ = Driver.just(1).drive(relay)
        _ = Signal.just(2).emit(to: subject)
        #expect(relay.value == 1 && log.text == "2 |")
    }

    @Test func singleTakesItsFirstOutcomeAndCleansUp() {
        var isCleanedUp = false
        let single = Single<Int>.create { finish in
            finish(.success(1))
            finish(.failure(Failure()))
            return Disposables.create { isCleanedUp = true }
        }
        var outcomes: [Int?] = []
        _ = single.subscribe { outcomes.append(try? $0.get()) }
        #expect(outcomes == [1] && isCleanedUp)
    }

    @Test func singlesChainAndRecover() {
        #expect(marbles(Single.just(1).map { $0 + 1 }.flatMap { Single.just($0 * 2) }) == "4 |")
        #expect(marbles(Single<Int>.error(Failure()).retry(2).catchAndReturn(9)) == "9 |")
        #expect(marbles(Single.zip(Single.just(1), Single.just(2))) == "(1, 2) |")
        #expect(marbles(Single.zip([Single<Int>]())) == "[] |")
    }

    @Test func slowSingleTimesOut() {
        let scheduler = TestScheduler.exact()
        let result = scheduler.start { Single<Int>.never().timeout(.seconds(5), scheduler: scheduler) }
        #expect(result.events == [.error(205, RxError.timeout)])
    }
}

private protocol Display: AnyObject {
    func show(_ number: Int)
}

struct BindingTests {
    private final class Screen: Display {
        private let onShow: (Int) -> Void

        init(onShow: @escaping (Int) -> Void) { self.onShow = onShow }

        func show(_ number: Int) { onShow(number) }
    }

    private let subject = PublishSubject<Int>()

    @Test func closureHearsAnOutputUntilDisposed() {
        var shown: [Int] = []
        let binding = subject.asDriver(onErrorJustReturn: 0).bind { shown.append($0) }
        subject.onNext(1)
        binding.dispose()
        subject.onNext(2)
        #expect(shown == [1])
    }

    @Test func delegateIsHeldWeaklyAndItsBindingEnds() {
        let output = subject.asDriver(onErrorJustReturn: 0)
        #expect(shown { output.bind(delegate: $0 as any Display) { $0.show($1) } } == [1])
        #expect(!subject.hasObservers)
    }

    @Test func targetsAreHeldWeakly() {
        #expect(shown { subject.bind(to: Binder($0) { $0.show($1) }) } == [1])
        #expect(shown { subject.subscribe(with: $0, onNext: { $0.show($1) }) } == [1])
        #expect(shown { subject.withUnretained($0).bind { $0.show($1) } } == [1])
        #expect(shown { subject.asSignal(onErrorJustReturn: 0).emit(with: $0, onNext: { $0.show($1) }) } == [1])
    }

    /// Sends 1 while the screen is held, and 2 after letting go of it.
    private func shown(by bind: (Screen) -> Disposable) -> [Int] {
        var shown: [Int] = []
        do {
            let screen = Screen { shown.append($0) }
            _ = bind(screen)
            withExtendedLifetime(screen) { subject.onNext(1) }
        }
        subject.onNext(2)
        return shown
    }
}
