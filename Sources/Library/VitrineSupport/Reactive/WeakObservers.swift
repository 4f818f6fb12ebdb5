import VitrineRx

/// Outside the generic class, so that a list of them needs no metadata at run time.
private struct Entry {
    weak var observer: AnyObject?
}

/// Tells thousands of objects of a change through one subscription, where one each would cost some 400 bytes a viewer.
/// An observer stays until it is released, and calls `noteDeparture()` from its `deinit`.
package final class WeakObservers<Observer, Value> {
    private let values: Observable<Value>
    private let replays: Bool
    private let tell: (Observer, Value) -> Void
    private var entries: [Entry] = []
    private var departures = 0
    private var latest: Value?
    private var following: DisposeBag?

    /// With `replays`, `values` is a state that replays, and a newcomer is told the current one.
    package init(of values: Observable<Value>, replays: Bool = true, tell: @escaping (Observer, Value) -> Void) {
        self.values = values
        self.replays = replays
        self.tell = tell
    }

    /// The observer must be an instance of a class.
    package func add(_ observer: Observer) { add(observer, entry: Entry(observer: observer as AnyObject)) }

    /// Spares each arriving viewer a cast at run time.
    package func add(_ observer: Observer) where Observer: AnyObject { add(observer, entry: Entry(observer: observer)) }

    private func add(_ observer: Observer, entry: Entry) {
        entries.append(entry)
        if let latest { tell(observer, latest) }
        guard following == nil else { return }
        let bag = DisposeBag()
        following = bag
        values.subscribe(with: self, onNext: { $0.announce($1) }).disposed(by: bag)
    }

    /// A weak reference that outlives its object keeps a scrap of memory, and with it a whole page, from the system.
    package func noteDeparture() {
        departures += 1
        guard 2 * departures >= entries.count else { return }
        (entries, departures) = (entries.filter { $0.observer != nil }, 0)
        if entries.isEmpty { (following, latest) = (nil, nil) }
    }

    private func announce(_ value: Value) {
        if replays { latest = value }
        for entry in entries {
            if let object = entry.observer, let observer = object as? Observer { tell(observer, value) }
        }
    }
}
