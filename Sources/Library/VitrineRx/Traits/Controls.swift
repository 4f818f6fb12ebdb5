/// The events of a control, such as its taps, for view models whose Inputs have this type.
public struct ControlEvent<Element>: ObservableType {
    private let events: Observable<Element>

    /// Wraps `events`, which should never fail.
    public init<Events: ObservableType>(events: Events) where Events.Element == Element {
        self.events = events.asObservable()
    }

    /// Sends `observer` the events from now on.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        events.subscribe(observer)
    }

    /// The events as a plain observable.
    public func asObservable() -> Observable<Element> { events }

    /// The events as a driver.
    public func asDriver() -> Driver<Element> { asDriver(onErrorDriveWith: .empty()) }

    /// The events as a signal.
    public func asSignal() -> Signal<Element> { asSignal(onErrorSignalWith: .empty()) }
}

/// The value of a control, such as its text, which can be both followed and set.
public struct ControlProperty<Element>: ObservableType, ObserverType {
    private let values: Observable<Element>
    private let valueSink: AnyObserver<Element>

    /// Wraps `values`, which should begin with the current one and never fail, and the observer that sets it.
    public init<Values: ObservableType, Setter: ObserverType>(values: Values, valueSink: Setter)
    where Values.Element == Element, Setter.Element == Element {
        self.values = values.asObservable()
        self.valueSink = AnyObserver(valueSink)
    }

    /// The values after the current one.
    public var changed: ControlEvent<Element> { ControlEvent(events: values.skip(1)) }

    /// Sends `observer` the current value and all later ones.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        values.subscribe(observer)
    }

    /// Sets the value. Completion is ignored, and an error is printed.
    public func on(_ event: Event<Element>) {
        if let error = event.error { reportUnhandled(error) } else if !event.isCompleted { valueSink.on(event) }
    }

    /// The values as a plain observable.
    public func asObservable() -> Observable<Element> { values }

    /// The values as a driver.
    public func asDriver() -> Driver<Element> { asDriver(onErrorDriveWith: .empty()) }
}

extension ControlProperty<String?> {
    /// The same, with empty text for nil.
    public var orEmpty: ControlProperty<String> {
        ControlProperty<String>(values: map { $0 ?? "" }, valueSink: mapObserver { $0 })
    }
}
