extension ObservableType {
    /// Sends every event to `observers`.
    public func bind<Observer: ObserverType>(to observers: Observer...) -> Disposable
    where Observer.Element == Element {
        feed(observers)
    }

    /// Sends every event to `observers` of optionals.
    public func bind<Observer: ObserverType>(to observers: Observer...) -> Disposable
    where Observer.Element == Element? {
        map(Optional.some).feed(observers)
    }

    /// Has `relays` accept every element.
    public func bind(to relays: PublishRelay<Element>...) -> Disposable { feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func bind(to relays: PublishRelay<Element?>...) -> Disposable { feed(relays.map { $0.accept }) }

    /// Has `relays` accept every element.
    public func bind(to relays: BehaviorRelay<Element>...) -> Disposable { feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func bind(to relays: BehaviorRelay<Element?>...) -> Disposable { feed(relays.map { $0.accept }) }

    /// Has `relays` accept every element.
    public func bind(to relays: ReplayRelay<Element>...) -> Disposable { feed(relays.map { $0.accept }) }

    /// Has `relays` of optionals accept every element.
    public func bind(to relays: ReplayRelay<Element?>...) -> Disposable { feed(relays.map { $0.accept }) }

    /// Hands this sequence to `binder`.
    @_disfavoredOverload
    public func bind<Result>(to binder: (Self) -> Result) -> Result { binder(self) }

    /// Calls `onNext` with every element. An error is printed.
    public func bind(onNext: @escaping (Element) -> Void) -> Disposable { subscribe(onNext: onNext) }

    /// Calls `onNext` with `object`, which is held weakly, and every element.
    public func bind<Object: AnyObject>(with object: Object, onNext: @escaping (Object, Element) -> Void) -> Disposable
    {
        subscribe(with: object, onNext: onNext)
    }

    func feed<Observer: ObserverType>(_ observers: [Observer]) -> Disposable where Observer.Element == Element {
        subscribe { (event: Event<Element>) in
            for observer in observers { observer.on(event) }
        }
    }

    func feed(_ receivers: [(Element) -> Void]) -> Disposable {
        bind { element in
            for receive in receivers { receive(element) }
        }
    }
}

extension SharedSequence {
    /// Calls `onNext` with every element: all that view code without Rx needs.
    public func bind(onNext: @escaping (Element) -> Void) -> Disposable { source.bind(onNext: onNext) }

    /// Calls `onNext` with `object`, which is held weakly, and every element.
    public func bind<Object: AnyObject>(with object: Object, onNext: @escaping (Object, Element) -> Void) -> Disposable
    {
        source.bind(with: object, onNext: onNext)
    }
}

extension ObservableConvertibleType {
    /// Calls `onNext` with `delegate` and every element. The delegate must be an object, though its type may be a
    /// protocol. It is held weakly, and the subscription ends at the first element after it has gone.
    ///
    ///     output.title.bind(delegate: delegate) { $0.titleChanged(to: $1) }
    @discardableResult
    public func bind<Delegate>(delegate: Delegate, onNext: @escaping (Delegate, Element) -> Void) -> Disposable {
        asObservable().withUnretained(delegate as AnyObject).bind { object, element in
            if let delegate = object as? Delegate { onNext(delegate, element) }
        }
    }
}
