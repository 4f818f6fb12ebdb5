import VitrineRx
import VitrineSources
import VitrineStore

/// Saves and restores what sources read, and drops what nothing needs.
package final class ReadingCache {
    /// A source's first reading is saved this soon, together with any others.
    private static let shortWait = Duration.seconds(1)
    /// Later ones wait this long, since only the last is worth a write.
    private static let longWait = Duration.seconds(30)

    private let sources: SourcePool
    private let scheduler: any SchedulerType
    private let store: any Store
    private var stored: Set<String>
    private var unsaved: [String: Reading] = [:]
    private var due: Duration?
    private let timer = SerialDisposable()
    private let disposeBag = DisposeBag()

    package init(sources: SourcePool, store: any Store, scheduler: any SchedulerType) {
        (self.sources, self.store, self.scheduler) = (sources, store, scheduler)
        stored = Set(store.lastReadings.keys)
        sources.freshReadings.subscribe(with: self, onNext: { $0.note($1.reading, of: $1.name) })
            .disposed(by: disposeBag)
        timer.disposed(by: disposeBag)
    }

    /// Call it after each new configuration. A reading is stored under its source's definition rather than its name, so
    /// that a source that was pointed elsewhere never shows the old place's data.
    package func sourcesDidChange() {
        var keys: Set<String> = []
        for name in sources.names {
            guard let key = sources[name]?.storageKey else { continue }
            keys.formUnion([key, Self.notationsKey(for: key)])
            guard var reading = store.lastReadings[key].map(Reading.init) else { continue }
            if let notations = store.lastReadings[Self.notationsKey(for: key)], notations.time == reading.time {
                reading.notations = .init(stored: notations.value)
            }
            sources.restore(reading, for: name)
        }
        unsaved = unsaved.filter { keys.contains($0.key) }
        for key in stored.subtracting(keys) { write(nil, for: key) }
    }

    /// Saves what is waiting, so that the writes share their commits.
    package func save() {
        let readings = unsaved
        (unsaved, due, timer.disposable) = ([:], nil, Disposables.create())
        for (key, reading) in readings {
            guard let value = reading.value, let time = reading.time else { continue }
            write(StoredValue(value: value, time: time), for: key)
            guard !reading.notations.isEmpty else { continue }
            write(StoredValue(value: reading.notations.json, time: time), for: Self.notationsKey(for: key))
        }
    }

    private func note(_ reading: Reading, of name: String) {
        guard let key = sources[name]?.storageKey else { return }
        unsaved[key] = reading
        let wait = stored.contains(key) ? Self.longWait : Self.shortWait
        guard due.map({ scheduler.now + wait < $0 }) ?? true else { return }
        due = scheduler.now + wait
        timer.disposable = scheduler.schedule(after: wait) { [weak self] in self?.save() }
    }

    /// A reading's notations are stored beside it, and hold only for the reading of the same time.
    private static func notationsKey(for key: String) -> String { key + "#notations" }

    /// The store logs a failure itself, and the wall shows the reading all the same.
    private func write(_ reading: StoredValue?, for key: String) {
        if reading == nil { stored.remove(key) } else { stored.insert(key) }
        _ = store.setLastReading(reading, of: key).subscribe { _ in }
    }
}
