import Dispatch
import Glibc
import Synchronization
import Testing
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineRx

struct EventLoopTests {
    let loop = EventLoop()

    @Test func timersRunByDeadlineAndThenInOrder() {
        var order: [String] = []
        _ = loop.schedule(after: .zero) { order.append("first") }
        _ = loop.schedule(after: .seconds(-1)) { order.append("second") }
        _ = loop.schedule(after: .milliseconds(2)) { order.append("last") }
        #expect(order.isEmpty)
        loop.run()
        #expect(order == ["first", "second", "last"])
    }

    @Test func noneOfManyTimersRunsEarlyOrAfterDisposal() {
        var ran: Set<Int> = []
        var earlyCount = 0
        let timers = (0..<20_000).map { number in
            let delay = Duration.microseconds(number * 7919 % 20_000)
            let due = loop.now + delay
            return loop.schedule(after: delay) {
                ran.insert(number)
                if loop.now < due { earlyCount += 1 }
            }
        }
        for number in stride(from: 0, to: timers.count, by: 2) { timers[number].dispose() }
        loop.run()
        #expect(ran == Set(stride(from: 1, to: timers.count, by: 2)))
        #expect(earlyCount == 0)
    }

    @Test func timersKeepTheirOrderWhenOthersAreDisposed() {
        var order: [Int] = []
        let timers = (0..<1000).map { number in loop.schedule(after: .zero) { order.append(number) } }
        let disposed = (0..<500).map { $0 * 373 % 1000 }
        for number in disposed { timers[number].dispose() }
        loop.run()
        #expect(order == Set(0..<1000).subtracting(disposed).sorted())
    }

    @Test func disposingATimerReleasesItsAction() {
        final class Witness {}
        weak var witness: Witness?
        let timer: Disposable
        do {
            let captured = Witness()
            witness = captured
            timer = loop.schedule(after: .seconds(Int64.max)) { _ = captured }
        }
        #expect(witness != nil)
        timer.dispose()
        #expect(witness == nil)
    }

    @Test func anEndlessChainOfTimersDoesNotStarveOtherWork() {
        var isDone = false
        func spin() { if !isDone { _ = loop.schedule(after: .zero, spin) } }
        spin()
        loop.offload(work: { true }, then: { isDone = $0 })
        loop.run()
        #expect(isDone)
    }

    @Test func beforeWaitingRunsOnceAfterTheBatch() {
        var order: [String] = []
        _ = loop.schedule(after: .zero) { loop.beforeWaiting { order.append("flush") } }
        _ = loop.schedule(after: .zero) { order.append("timer") }
        loop.run()
        #expect(order == ["timer", "flush"])
    }

    @Test func offloadedWorkRunsElsewhereAndReportsOnTheLoop() {
        let loopThread = pthread_self()
        var isOnLoop: [Bool] = []
        loop.offload(work: { pthread_self() }, then: { isOnLoop = [$0 == loopThread, pthread_self() == loopThread] })
        loop.run()
        #expect(isOnLoop == [false, true])
    }

    @Test func disposedWorkHoldsUpNoOtherAndIsDroppedIfItHasNotBegun() throws {
        let gate = DispatchSemaphore(value: 0)
        let begun = Mutex(0)
        let slow = loop.offload {
            begun.withLock { $0 += 1 }
            gate.wait()
        }
        let subscriptions = (0..<6).map { _ in slow.subscribe() }
        defer { for _ in subscriptions { gate.signal() } }
        try loop.wait { begun.withLock { $0 } == 4 }
        for subscription in subscriptions.reversed() { subscription.dispose() }
        var answer: Int?
        _ = loop.offload { 7 }.subscribe(onSuccess: { answer = $0 })
        try loop.wait { answer == 7 }
        #expect(begun.withLock { $0 } == 4)
    }

    @Test func stoppingClosesListenersAndDropsTimersButFinishesWork() throws {
        let listener = try TCPListener(loop: loop, address: .anyLoopbackPort)
        var events: [String] = []
        _ = loop.schedule(after: .seconds(3600)) { events.append("timer") }
        loop.offload(
            work: { "work" },
            then: {
                events.append($0)
                loop.offload(work: { "more work" }, then: { events.append($0) })
            })
        loop.stop()
        loop.run()
        #expect(events == ["work", "more work"])
        // A child that another test is starting holds a copy of the socket for a moment.
        try loop.wait { (try? TCPListener(loop: loop, address: listener.address)) != nil }
    }

    @Test func aSignalRunsItsActionOnTheLoop() throws {
        var count = 0
        let watching = loop.onSignal(SIGWINCH) { count += 1 }
        kill(getpid(), SIGWINCH)
        #expect(count == 0)
        try loop.wait { count == 1 }
        watching.dispose()
        loop.run()
    }

    @Test func theClockCountsMillisecondsSinceTheEpoch() {
        let before = time(nil)
        let seconds = loop.clock.now() / 1000
        // `time` may trail the precise clock by a tick.
        #expect((before...time(nil) + 1).contains(seconds))
    }
}
