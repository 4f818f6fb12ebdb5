import Testing
import VitrineRx

struct ReentrancyTests {
    private let subject = PublishSubject<Int>()

    @Test func emissionDuringDeliveryIsDeliveredDepthFirst() {
        let echo = subject.filter { $0 < 3 }.map { $0 + 1 }.bind(to: subject)
        let log = Log(subject)
        subject.onNext(1)
        echo.dispose()
        #expect(log.text == "3 2 1")
    }

    @Test func takeIgnoresEmissionDuringItsLastElement() {
        let log = Log(subject.take(1).do(onNext: { subject.onNext($0 + 1) }))
        subject.onNext(1)
        #expect(log.text == "1 |")
    }

    @Test func accumulatorMayEmitIntoItsOwnSource() {
        let log = Log(
            subject.scan(into: 0) { total, element in
                if element == 1 { subject.onNext(10) }
                total += element
            })
        subject.onNext(1)
        #expect(log.text == "10 1")
    }

    @Test func switchDuringSubscriptionKeepsTheNewerInner() {
        let (older, newer) = (PublishSubject<Int>(), PublishSubject<Int>())
        let log = Log(subject.flatMapLatest { $0 == 1 ? older.do(onSubscribe: { subject.onNext(2) }) : newer })
        subject.onNext(1)
        older.onNext(10)
        newer.onNext(20)
        #expect(log.text == "20")
        #expect(!older.hasObservers)
    }

    @Test func observerDisposedDuringDeliveryHearsNoMore() {
        let later = SerialDisposable()
        let first = subject.bind { _ in later.dispose() }
        let log = Log(subject)
        later.disposable = log.subscription
        subject.onNext(1)
        first.dispose()
        #expect(log.text == "")
        #expect(!subject.hasObservers)
    }

    @Test func observerThatDisposesItselfDoesNotDisturbTheNext() {
        let own = SerialDisposable()
        own.disposable = subject.bind { _ in own.dispose() }
        let log = Log(subject)
        subject.onNext(1)
        subject.onNext(2)
        #expect(log.text == "1 2")
    }

    @Test func observerAddedDuringDeliveryStartsWithTheNextEvent() {
        let log = Log(subject.take(1).flatMap { _ in subject })
        subject.onNext(1)
        subject.onNext(2)
        #expect(log.text == "2")
    }

    @Test func nothingFollowsAnEnding() {
        let unruly = Observable<Int>.create { observer in
            observer.onCompleted()
            observer.onNext(1)
            observer.onError(Failure())
            return Disposables.create()
        }
        #expect(marbles(unruly) == "|")
    }

    @Test func releasedObserverMayUnsubscribeAnother() {
        var bag: DisposeBag? = DisposeBag(disposing: subject.subscribe())
        let subscription = subject.bind { [bag] _ in _ = bag }
        bag = nil
        subscription.dispose()
        #expect(!subject.hasObservers)
    }

    @Test func replacedValueMayReadItsRelayAsItIsReleased() {
        let relay = BehaviorRelay<DisposeBag?>(value: nil)
        var wasEmpty = false
        relay.accept(DisposeBag(disposing: Disposables.create { wasEmpty = relay.value == nil }))
        relay.accept(nil)
        #expect(wasEmpty)
    }

    @Test func sideEffectsRunInOrder() {
        var steps: [String] = []
        _ = Observable.just(1).do(
            onNext: { _ in steps.append("onNext") }, afterNext: { _ in steps.append("afterNext") },
            onCompleted: { steps.append("onCompleted") }, afterCompleted: { steps.append("afterCompleted") },
            onSubscribe: { steps.append("onSubscribe") }, onSubscribed: { steps.append("onSubscribed") },
            onDispose: { steps.append("onDispose") }
        ).subscribe { steps.append($0.marble) }
        #expect(
            steps.joined(separator: " ")
                == "onSubscribe onNext 1 afterNext onCompleted | afterCompleted onSubscribed onDispose")
    }
}
