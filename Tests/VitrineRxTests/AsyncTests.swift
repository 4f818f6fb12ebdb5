import Testing
import VitrineRx
import VitrineTesting

/// Tasks in virtual time, where no test has to wait.
struct VirtualAsyncTests {
    private let scheduler = TestScheduler.exact()

    private actor Shop {
        func price(of item: Int) async throws -> Int {
            try await MainScheduler.instance.sleep(for: .seconds(30))
            return item * 10
        }
    }

    @Test func workThatSleepsAndCallsAnActorEndsOnTime() {
        #expect(scheduler.start { Single.create { try await Shop().price(of: 2) } }.timeline == "230:20 230:|")
    }

    @Test func eachTraitEndsAsItsWorkDoes() {
        let ends = [
            Maybe<Int>.create { nil }.asObservable(), Maybe.create { 1 }.asObservable(),
            Single.create { throw Failure() }.asObservable(), Completable.create {}.andThen(.just(2)),
        ]
        #expect(
            scheduler.start { Observable.concat(ends.map { $0.catchAndReturn(0) }) }.timeline
                == "200:1 200:0 200:2 200:|")
    }

    @Test func disposalCancelsTheTask() {
        var cancelledAt: [Int] = []
        let items = scheduler.createHotObservable([.next(210, 1), .next(220, 2)])
        let prices = scheduler.start { [scheduler] in
            items.flatMapLatest { item in
                Single.create {
                    defer { if Task.isCancelled { cancelledAt.append(scheduler.clock) } }
                    return try await Shop().price(of: item)
                }
            }
        }
        #expect(prices.timeline == "250:20" && cancelledAt == [220])
    }

    @Test func workThatIsDisposedBeforeItsTurnNeverStarts() {
        var hasRun = false
        scheduler.scheduleAt(1) { Completable.create { hasRun = true }.subscribe().dispose() }
        scheduler.start()
        #expect(!hasRun)
    }

    @Test func asyncActionRefusesWhileItRunsAndIsCancelledOnRelease() {
        var action: Action<Int, Int>? = Action { try await Shop().price(of: $0) }
        let results = scheduler.createObserver(Int.self)
        _ = action?.elements.subscribe(results)
        for time in [10, 20, 50] { scheduler.scheduleAt(time) { action?.execute(time) } }
        scheduler.scheduleAt(60) { action = nil }
        scheduler.start()
        #expect(results.timeline == "40:100" && scheduler.clock == 60)
    }

    @Test func valuesAreKeptUntilReadAndLeavingTheLoopDisposes() {
        let source = scheduler.createHotObservable([.next(210, 1), .next(211, 2), .next(212, 3), .next(400, 4)])
        let read = scheduler.start { [scheduler] in
            Single.create {
                var read: [Int] = []
                for try await value in source.values {
                    read.append(value)
                    if value == 3 { break }
                    try await scheduler.sleep(for: .seconds(20))
                }
                return read
            }
        }
        #expect(read.timeline == "250:[1, 2, 3] 250:|")
        #expect(source.subscriptions == [Subscription(200, 250)])
    }

    @Test func sequenceIsFollowedUntilDisposal() {
        let (stream, feed) = AsyncStream<Int>.makeStream()
        scheduler.scheduleAt(210) { feed.yield(1) }
        #expect(scheduler.start(disposed: 300) { stream.asObservable() }.timeline == "210:1")
        guard case .terminated = feed.yield(2) else {
            Issue.record("The stream is still being read.")
            return
        }
    }

    @Test(.timeLimit(.minutes(1))) func waitingLetsRealWorkFinish() async throws {
        let log = MainScheduler.mock(scheduler: scheduler) { Log(Single.create { await MainActor.run { 1 } }) }
        try await scheduler.wait { !log.text.isEmpty }
        #expect(log.text == "1 |")
    }
}

/// Tasks and threads for real. The main actor stands for the loop, which runs it in an app.
@MainActor @Suite(.timeLimit(.minutes(1))) struct ThreadTests {
    private nonisolated static let count = 5000

    /// Lets a test hand something to a thread, as code in Swift 5 mode does without asking.
    private struct Unchecked<Value>: @unchecked Sendable {
        let value: Value
    }

    private func sendFromAThread(to observer: AnyObserver<Int>) {
        let box = Unchecked(value: observer)
        Task.detached {
            for number in 0..<Self.count { box.value.onNext(number) }
            box.value.onCompleted()
        }
    }

    private func checkingIsolation(_ source: Observable<Int>) -> Observable<Int> {
        source.do(onNext: { _ in MainActor.assertIsolated() })
    }

    @Test func eventsFromAThreadArriveOnTheMainActorInOrder() async throws {
        let (publish, behavior) = (PublishSubject<Int>(), BehaviorSubject(value: -1))
        let replay = ReplaySubject<Int>.createUnbounded()
        let sources: [Observable<Int>] = [
            .create { [self] in
                sendFromAThread(to: $0)
                return Disposables.create()
            },
            publish.do(onSubscribed: { [self] in sendFromAThread(to: publish.asObserver()) }),
            behavior.skip(1).do(onSubscribed: { [self] in sendFromAThread(to: behavior.asObserver()) }),
            replay.do(onSubscribed: { [self] in sendFromAThread(to: replay.asObserver()) }),
        ]
        for source in sources {
            #expect(try await checkingIsolation(source).toArray().value == Array(0..<Self.count))
        }
    }

    @Test func subjectThatOnlyAThreadHoldsStillDelivers() async throws {
        func result() -> Observable<Int> {
            let subject = AsyncSubject<Int>()
            Task.detached { [outlet = subject.asSendable()] in
                outlet.onNext(1)
                outlet.onCompleted()
            }
            return subject.map { $0 }
        }
        for _ in 0..<20 { #expect(try await Observable.deferred(result).asSingle().value == 1) }
    }

    @Test func subjectThatAThreadReleasesDropsItsObserversOnTheMainActor() async throws {
        let dropped = AsyncSubject<Never>()
        let (gate, opener) = AsyncStream<Void>.makeStream()
        func handOver() {
            let subject = PublishSubject<Int>()
            let bag = DisposeBag(
                disposing: Disposables.create {
                    MainActor.assertIsolated()
                    dropped.onCompleted()
                })
            _ = subject.bind { _ in _ = bag }
            Task.detached { [outlet = subject.asSendable()] in
                for await _ in gate {}
                withExtendedLifetime(outlet) {}
            }
        }
        handOver()
        opener.finish()
        try await dropped.asCompletable().value
    }

    @Test func subscribingAndDisposingBesideASendingThreadIsSafe() async throws {
        let relay = PublishRelay<Int>()
        let box = Unchecked(value: relay)
        let sender = Task.detached {
            var number = 0
            while !Task.isCancelled {
                box.value.accept(number)
                number += 1
                try? await Task.sleep(for: .microseconds(20))
            }
        }
        defer { sender.cancel() }
        for _ in 0..<100 {
            let pair = try await checkingIsolation(relay.map { $0 }).take(2).toArray().value
            #expect(pair[1] == pair[0] + 1)
        }
    }

    @Test func actionsAndBindersTakeEventsFromAThread() async throws {
        let action = Action<Int, Int> { [self] in checkingIsolation(.just($0)) }
        let relay = PublishRelay<Int>()
        let all = Observable.zip(action.elements, checkingIsolation(relay.asObservable())).take(Self.count).toArray()
        let started = all.do(onSubscribed: { [self] in
            sendFromAThread(to: action.inputs)
            sendFromAThread(to: Binder(relay) { $0.accept($1) }.asObserver())
        })
        #expect(try await started.value.allSatisfy(==))
    }

    @Test func awaitingFromAnotherThreadSubscribesAndDisposesOnTheMainActor() async throws {
        let (subscribed, disposed) = (AsyncSubject<Never>(), AsyncSubject<Never>())
        let single = Single<Int>.never().do(
            onSubscribe: {
                MainActor.assertIsolated()
                subscribed.onCompleted()
            },
            onDispose: {
                MainActor.assertIsolated()
                disposed.onCompleted()
            })
        let box = Unchecked(value: single)
        let waiter = Task.detached { try await box.value.value }
        try await subscribed.asCompletable().value
        waiter.cancel()
        await #expect(throws: CancellationError.self) { try await waiter.value }
        try await disposed.asCompletable().value
    }

    @Test func withoutALoopTheMainSchedulerIsTheMainQueue() async throws {
        let main = MainScheduler.instance
        var fired: [String] = []
        main.schedule(after: .zero) { fired.append("disposed") }.dispose()
        main.schedule(after: .milliseconds(1)) { fired.append("disposed") }.dispose()
        _ = main.schedule(after: .zero) { fired.append("kept") }
        let start = main.now
        try await main.sleep(for: .milliseconds(20))
        #expect(fired == ["kept"] && main.now - start >= .milliseconds(19))
    }
}
