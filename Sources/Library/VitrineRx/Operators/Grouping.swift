/// The elements of a sequence that have the same key.
public struct GroupedObservable<Key, Element>: ObservableType {
    /// What they have in common.
    public let key: Key
    private let source: Observable<Element>

    /// The elements of `source`, under `key`.
    public init(key: Key, source: Observable<Element>) {
        self.key = key
        self.source = source
    }

    /// Sends `observer` the group's elements from now on.
    public func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        source.subscribe(observer)
    }

    /// The group's elements, without its key.
    public func asObservable() -> Observable<Element> { source }
}

extension ObservableType {
    /// Sends a group for each new key. The source stays subscribed to for as long as any group is.
    public func groupBy<Key: Hashable>(
        keySelector: @escaping (Element) throws -> Key
    ) -> Observable<GroupedObservable<Key, Element>> {
        let source = asObservable()
        return .producer { sink in
            let subscription = SingleAssignmentDisposable()
            let users = RefCountDisposable(disposable: subscription)
            var groups: [Key: PublishSubject<Element>] = [:]
            // So that they end in the order in which they began.
            var ordered: [PublishSubject<Element>] = []
            func open(_ key: Key) -> PublishSubject<Element> {
                let group = PublishSubject<Element>()
                groups[key] = group
                ordered.append(group)
                sink.send(GroupedObservable(key: key, source: group.retaining(users)))
                return group
            }
            subscription.setDisposable(
                sink.subscribe(to: source.map { (try keySelector($0), $0) }) { event in
                    if case .next((let key, let element)) = event { return (groups[key] ?? open(key)).onNext(element) }
                    for group in ordered { group.on(Event(ending: event.error)) }
                    sink.end(event.error)
                })
            return users
        }
    }

    /// Sends the elements in arrays: one whenever it holds `count`, or `timeSpan` has passed since the last.
    public func buffer(timeSpan: RxTimeInterval, count: Int, scheduler: SchedulerType) -> Observable<[Element]> {
        let source = asObservable()
        return .producer { sink in
            let timer = SerialDisposable()
            var batch: [Element] = []
            func flush() {
                let full = batch
                batch = []
                sink.send(full)
                timer.replace { scheduler.after(timeSpan, flush) }
            }
            timer.disposable = scheduler.after(timeSpan, flush)
            let subscription = sink.consult(
                source, onCompleted: { sink.finish(with: batch) },
                onNext: { element in
                    batch.append(element)
                    if batch.count == count { flush() }
                })
            return Disposables.create(timer, subscription)
        }
    }

    /// Like `buffer`, but sends each batch as an observable, when it begins.
    public func window(timeSpan: RxTimeInterval, count: Int, scheduler: SchedulerType)
        -> Observable<Observable<Element>>
    {
        let source = asObservable()
        return .producer { sink in
            let (timer, subscription) = (SerialDisposable(), SingleAssignmentDisposable())
            let users = RefCountDisposable(disposable: Disposables.create(timer, subscription))
            var window = PublishSubject<Element>()
            var size = 0
            func openNext() {
                window.onCompleted()
                (window, size) = (PublishSubject(), 0)
                sink.send(window.retaining(users))
                timer.replace { scheduler.after(timeSpan, openNext) }
            }
            openNext()
            subscription.setDisposable(
                sink.subscribe(to: source) { event in
                    let current = window
                    size += 1
                    current.on(event)
                    if event.isStopEvent { return sink.end(event.error) }
                    if current === window && size == count { openNext() }
                })
            return users
        }
    }

    fileprivate func retaining(_ users: RefCountDisposable) -> Observable<Element> {
        let source = asObservable()
        return .producer { Disposables.create(users.retain(), $0.subscribe(to: source, $0.forward)) }
    }
}
