import VitrineLoop
import VitrineRx

/// A scheduler whose time passes only when a test says so. Work due at the same tick runs first in, first out.
///
/// While it runs it is also `MainScheduler.instance`, and runs the tasks that observables start.
///
///     let scheduler = TestScheduler(initialClock: 0)
///     let numbers = scheduler.createHotObservable([.next(210, 1), .completed(300)])
///     let doubled = scheduler.start { numbers.map { $0 * 2 } }
///     #expect(doubled.events == [.next(210, 2), .completed(300)])
public final class TestScheduler: SchedulerType {
    /// The times that `start` uses unless told otherwise.
    public enum Defaults {
        /// When the observable is made.
        public static let created = 100
        /// When it is subscribed to.
        public static let subscribed = 200
        /// When the subscription is disposed.
        public static let disposed = 1000
    }

    private let tick: Duration
    private let shortestDelay: TestTime
    private var agenda = Agenda()
    private var isRunning = false
    let tasks = TaskQueue()

    /// The virtual time, in ticks.
    public private(set) var clock: TestTime

    /// A scheduler whose ticks last `resolution` seconds; delays are rounded to whole ticks.
    /// With `simulateProcessingDelay`, work scheduled for now runs one tick later.
    public init(initialClock: TestTime, resolution: Double = 1, simulateProcessingDelay: Bool = true) {
        clock = initialClock
        tick = .nanoseconds(max(nearestCount(to: resolution * 1e9), 1))
        shortestDelay = simulateProcessingDelay ? 1 : 0
    }

    /// The virtual time since tick zero.
    public var now: Duration { tick * clock }

    /// Runs `action` when the clock has moved on by `delay`, unless the result is disposed first.
    public func schedule(after delay: Duration, _ action: @escaping () -> Void) -> Disposable {
        schedule(inTicks: max(nearestCount(to: delay / tick), shortestDelay), action)
    }

    /// Runs `action` when the clock reaches `time`.
    public func scheduleAt(_ time: TestTime, action: @escaping () -> Void) {
        _ = agenda.add(at: time, action)
    }

    /// Runs all work that is due by `time`, and moves the clock there.
    public func advanceTo(_ time: TestTime) {
        run(until: time)
        clock = max(clock, time)
    }

    /// Runs work until none is left or `stop()` is called.
    public func start() { run(until: .max) }

    /// Makes `start()` return once the current action has.
    public func stop() { isRunning = false }

    /// Makes an observable, subscribes to it and disposes it at the given times, and returns what it sent.
    public func start<Source: ObservableConvertibleType>(
        created: TestTime = Defaults.created,
        subscribed: TestTime = Defaults.subscribed,
        disposed: TestTime = Defaults.disposed,
        create: @escaping () -> Source
    ) -> TestableObserver<Source.Element> {
        let observer = createObserver(Source.Element.self)
        let subscription = SingleAssignmentDisposable()
        var source = Observable<Source.Element>.never()
        scheduleAt(created) { source = create().asObservable() }
        scheduleAt(subscribed) { subscription.setDisposable(source.subscribe(observer)) }
        scheduleAt(disposed, action: subscription.dispose)
        start()
        return observer
    }

    /// The same at the usual times, for a function that is passed by name.
    public func start<Source: ObservableConvertibleType>(_ create: @escaping () -> Source) -> TestableObserver<
        Source.Element
    > {
        start(created: Defaults.created, create: create)
    }

    func schedule(inTicks ticks: TestTime, _ action: @escaping () -> Void) -> Disposable {
        let (time, overflow) = clock.addingReportingOverflow(ticks)
        return agenda.add(at: overflow ? .max : time, action)
    }

    private func run(until limit: TestTime) {
        guard !isRunning else { return }
        isRunning = true
        MainScheduler.mock(scheduler: self) {
            tasks.runReady()
            while isRunning, let item = agenda.popFirst(dueBy: limit) {
                guard let action = item.action.take() else { continue }
                clock = max(clock, item.time)
                action()
                tasks.runReady()
            }
        }
        isRunning = false
    }
}

/// Rounds into `0...Int.max`. `rounded()` would need the C maths library linked.
private func nearestCount(to value: Double) -> Int {
    guard value > 0 else { return 0 }
    return value < Double(Int.max / 2) ? Int(value + 0.5) : .max
}

extension TestScheduler: TaskRunning {
    package var taskExecutor: any TaskExecutor { tasks }

    /// Runs its tasks as they become ready, until `condition` holds, for those that wait for something real such as a
    /// socket or the main actor. The clock stays where it is. Throws if the test is cancelled.
    public nonisolated(nonsending) func wait(until condition: () throws -> Bool) async throws {
        while true {
            advanceTo(clock)
            if try condition() { return }
            try await Task.sleep(for: .milliseconds(1))
        }
    }
}

extension TestScheduler: Offloading {
    /// Runs `work` and then `then`, as work scheduled for now, on the test's own thread.
    public func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) {
        _ = schedule(after: .zero) { then(work()) }
    }
}
