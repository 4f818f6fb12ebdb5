extension ObservableType where Element: FixedWidthInteger {
    /// Counts up from zero, once every `period`.
    public static func interval(_ period: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        timer(period, period: period, scheduler: scheduler)
    }

    /// Sends zero after `dueTime`. With a `period` it keeps counting up; without one it completes.
    public static func timer(
        _ dueTime: RxTimeInterval, period: RxTimeInterval? = nil, scheduler: SchedulerType
    ) -> Observable<Element> {
        .producer { sink in
            guard let period else { return scheduler.after(dueTime) { sink.finish(with: 0) } }
            return scheduler.schedulePeriodic(Element.zero, startAfter: dueTime, period: period) { count in
                sink.forward(.next(count))
                return count &+ 1
            }
        }
    }
}

extension ObservableType {
    /// Sends an element once `dueTime` has passed without another. Completion sends a waiting one at once.
    public func debounce(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        let source = asObservable()
        return .producer { sink in
            let timer = SerialDisposable()
            var waiting: Element?
            func flush() {
                if let element = waiting.take() { sink.forward(.next(element)) }
            }
            let subscription = sink.subscribe(to: source) { event in
                if case .next(let element) = event {
                    waiting = .some(element)
                    return timer.replace { scheduler.after(dueTime, flush) }
                }
                if event.isCompleted { flush() }
                sink.forward(event)
            }
            return Disposables.create(subscription, timer)
        }
    }

    /// Sends at most one element every `dueTime`, the first at once. With `latest`, the last element that came too
    /// early is sent when its time is up, and completion waits for it.
    public func throttle(
        _ dueTime: RxTimeInterval, latest: Bool = true, scheduler: SchedulerType
    ) -> Observable<Element> {
        let source = asObservable()
        return .producer { sink in
            let throttle = Throttle(sink, gap: dueTime.duration, keepsLatest: latest, scheduler: scheduler)
            return Disposables.create(sink.subscribe(to: source, throttle.on), throttle.timer)
        }
    }

    /// Shifts elements and completion by `dueTime`. An error passes at once, and what was waiting is lost.
    public func delay(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        delayed(by: dueTime.duration, errorsOvertake: true, scheduler: scheduler)
    }

    /// Passes each event on in a later turn of `scheduler`, in order. That also untangles re-entrant emission.
    /// `MainScheduler.instance` waits only for the event before.
    public func observe(on scheduler: SchedulerType) -> Observable<Element> {
        guard let main = scheduler as? MainScheduler, main.isImmediate else {
            return delayed(by: .zero, errorsOvertake: false, scheduler: scheduler)
        }
        let source = asObservable()
        return .producer { sink in
            let turns = Trampoline()
            return sink.subscribe(to: source) { event in
                let deliver = { turns.enqueue { sink.forward(event) } }
                if main.isCurrent { deliver() } else { MainQueue.post(deliver) }
            }
        }
    }

    /// Subscribes in a later turn of `scheduler`, and disposes that subscription in a later turn too.
    /// `MainScheduler.instance` does both at once.
    public func subscribe(on scheduler: SchedulerType) -> Observable<Element> {
        .producer { sink in
            if let main = scheduler as? MainScheduler, main.isImmediate, main.isCurrent {
                return sink.subscribe(to: asObservable(), sink.forward)
            }
            let running = SerialDisposable()
            running.disposable = scheduler.schedule(after: .zero) {
                let subscription = subscribe(AnyObserver(eventHandler: sink.forward))
                running.disposable = Disposables.create { _ = scheduler.schedule(after: .zero, subscription.dispose) }
            }
            return running
        }
    }

    /// Subscribes after `dueTime`.
    public func delaySubscription(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        let source = asObservable()
        return Observable<Int>.timer(dueTime, scheduler: scheduler).flatMap { _ in source }
    }

    /// Fails with `RxError.timeout` when `dueTime` passes without an event.
    public func timeout(_ dueTime: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        timeout(dueTime, other: Observable.error(RxError.timeout), scheduler: scheduler)
    }

    /// Switches to `other` when `dueTime` passes without an event.
    public func timeout<Source: ObservableConvertibleType>(
        _ dueTime: RxTimeInterval, other: Source, scheduler: SchedulerType
    ) -> Observable<Element> where Source.Element == Element {
        let (source, other) = (asObservable(), other.asObservable())
        return .producer { sink in
            let (subscription, timer) = (SerialDisposable(), SerialDisposable())
            func giveUp() {
                timer.dispose()
                subscription.disposable = sink.subscribe(to: other, sink.forward)
            }
            timer.disposable = scheduler.after(dueTime, giveUp)
            subscription.replace {
                sink.subscribe(to: source) { event in
                    guard !timer.isDisposed else { return }
                    sink.forward(event)
                    if !sink.hasEnded { timer.replace { scheduler.after(dueTime, giveUp) } }
                }
            }
            return Disposables.create(subscription, timer)
        }
    }

    private func delayed(by delay: Duration, errorsOvertake: Bool, scheduler: SchedulerType) -> Observable<Element> {
        let source = asObservable()
        return .producer { sink in
            let line = DelayLine(sink, delay: delay, scheduler: scheduler)
            let subscription = SingleAssignmentDisposable()
            subscription.setDisposable(
                sink.subscribe(to: source) { event in
                    if event.isStopEvent && errorsOvertake { subscription.dispose() }
                    if event.error != nil && errorsOvertake { sink.forward(event) } else { line.add(event) }
                })
            return Disposables.create(subscription, line.timer)
        }
    }
}

private final class Throttle<Element> {
    let timer = SerialDisposable()
    private let sink: Sink<Element>
    private let gap: Duration
    private let keepsLatest: Bool
    private let scheduler: SchedulerType
    private var lastSent: Duration?
    private var waiting: Element?
    private var isCompleted = false

    init(_ sink: Sink<Element>, gap: Duration, keepsLatest: Bool, scheduler: SchedulerType) {
        self.sink = sink
        self.gap = gap
        self.keepsLatest = keepsLatest
        self.scheduler = scheduler
    }

    func on(_ event: Event<Element>) {
        switch event {
        case .next(let element): offer(element)
        case .completed where waiting != nil: isCompleted = true
        case .completed, .error: sink.forward(event)
        }
    }

    private func offer(_ element: Element) {
        let wait = lastSent.map { $0 + gap - scheduler.now } ?? .zero
        guard wait > .zero else { return send(element) }
        guard keepsLatest else { return }
        if waiting == nil { timer.replace { scheduler.schedule(after: wait, flush) } }
        waiting = .some(element)
    }

    private func flush() {
        if let waiting { send(waiting) }
        if isCompleted { sink.forward(.completed) }
    }

    private func send(_ element: Element) {
        waiting = nil
        sink.forward(.next(element))
        lastSent = scheduler.now
    }
}

/// Holds each event for the same time, with one timer for the oldest.
private final class DelayLine<Element> {
    let timer = SerialDisposable()
    private let sink: Sink<Element>
    private let delay: Duration
    private let scheduler: SchedulerType
    private var waiting = Queue<(due: Duration, event: Event<Element>)>()

    init(_ sink: Sink<Element>, delay: Duration, scheduler: SchedulerType) {
        self.sink = sink
        self.delay = delay
        self.scheduler = scheduler
    }

    func add(_ event: Event<Element>) {
        waiting.append((scheduler.now + delay, event))
        if waiting.count == 1 { awaitOldest() }
    }

    private func awaitOldest() {
        guard let due = waiting.first?.due, !timer.isDisposed else { return }
        timer.disposable = scheduler.schedule(after: max(due - scheduler.now, .zero)) { [self] in
            // It leaves the queue only afterwards, so that an event added meanwhile starts no second timer.
            if let event = waiting.first?.event { sink.forward(event) }
            _ = waiting.popFirst()
            awaitOldest()
        }
    }
}
