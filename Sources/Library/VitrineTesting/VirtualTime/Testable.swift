import VitrineRx

/// An observer that records each event with its virtual time.
public final class TestableObserver<Element>: ObserverType {
    private let scheduler: TestScheduler

    /// The events so far.
    public private(set) var events: [Recorded<Event<Element>>] = []

    fileprivate init(scheduler: TestScheduler) { self.scheduler = scheduler }

    /// Records `event`.
    public func on(_ event: Event<Element>) { events.append(Recorded(time: scheduler.clock, value: event)) }
}

/// An observable that plays a script in virtual time, and records its subscriptions.
public final class TestableObservable<Element>: ObservableType {
    private let scheduler: TestScheduler
    private let play: (@escaping Handler<Element>) -> Disposable

    /// The script.
    public let recordedEvents: [Recorded<Event<Element>>]

    /// The subscriptions so far, oldest first.
    public private(set) var subscriptions: [Subscription] = []

    fileprivate init(
        _ events: [Recorded<Event<Element>>],
        scheduler: TestScheduler,
        play: @escaping (@escaping Handler<Element>) -> Disposable
    ) {
        recordedEvents = events
        self.scheduler = scheduler
        self.play = play
    }

    /// Plays the script to `observer` until the result is disposed.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        let (index, start) = (subscriptions.count, scheduler.clock)
        subscriptions.append(Subscription(start))
        let playback = play(observer.on)
        return Disposables.create { [self] in
            playback.dispose()
            subscriptions[index] = Subscription(start, scheduler.clock)
        }
    }
}

extension TestScheduler {
    /// An observer that records events with this scheduler's times.
    public func createObserver<Element>(_: Element.Type) -> TestableObserver<Element> {
        TestableObserver(scheduler: self)
    }

    /// An observable that sends `events` at their times, whether or not anything is subscribed.
    public func createHotObservable<Element>(_ events: [Recorded<Event<Element>>]) -> TestableObservable<Element> {
        var observers = Bag<Handler<Element>>()
        for event in events {
            scheduleAt(event.time) {
                let audience = observers
                audience.each { $0(event.value) }
            }
        }
        return TestableObservable(events, scheduler: self) { observer in
            let key = observers.insert(observer, reusingFirstPlace: true)
            return Disposables.create { _ = observers.remove(key) }
        }
    }

    /// An observable that sends each observer `events`, their times counted from its subscription.
    public func createColdObservable<Element>(_ events: [Recorded<Event<Element>>]) -> TestableObservable<Element> {
        TestableObservable(events, scheduler: self) { [self] observer in
            Disposables.create(events.map { event in schedule(inTicks: event.time) { observer(event.value) } })
        }
    }
}
