import VitrineRx
import VitrineSources
import VitrineStore

/// Saves and restores what sources read, and drops what nothing needs.
package final class ReadingCache {
    /// A stream may update many times a second, and only its last value is worth a write.
    private static let saveInterval = RxTimeInterval.seconds(1)

    private let sources: SourcePool
    private let scheduler: any SchedulerType
    private let store: any Store
    private var saving: [String: (readings: PublishRelay<Reading>, subscription: any Disposable)] = [:]
    private let disposeBag = DisposeBag()

    package init(sources: SourcePool, store: any Store, scheduler: any SchedulerType) {
        (self.sources, self.store, self.scheduler) = (sources, store, scheduler)
        sources.freshReadings.subscribe(with: self, onNext: { $0.save($1.reading, of: $1.name) })
            .disposed(by: disposeBag)
    }

    /// Call it after each new configuration. A reading is stored under its source's definition rather than its name, so
    /// that a source that was pointed elsewhere never shows the old place's data.
    package func sourcesDidChange() {
        var keys: Set<String> = []
        for name in sources.names {
            guard let key = sources[name]?.definition.storageKey else { continue }
            keys.formUnion([key, Self.notationsKey(for: key)])
            guard var reading = store.lastReadings[key].map(Reading.init) else { continue }
            if let notations = store.lastReadings[Self.notationsKey(for: key)], notations.time == reading.time {
                reading.notations = .init(stored: notations.value)
            }
            sources.restore(reading, for: name)
        }
        for key in Set(saving.keys).union(store.lastReadings.keys).subtracting(keys) {
            saving.removeValue(forKey: key)?.subscription.dispose()
            Self.write(nil, for: key, to: store)
        }
    }

    private func save(_ reading: Reading, of name: String) {
        guard let key = sources[name]?.definition.storageKey else { return }
        if saving[key] == nil {
            let readings = PublishRelay<Reading>()
            let subscription = readings.distinctUntilChanged()
                .throttle(Self.saveInterval, scheduler: scheduler)
                .subscribe(onNext: { [store] in Self.keep($0, for: key, in: store) })
            saving[key] = (readings, subscription)
        }
        saving[key]?.readings.accept(reading)
    }

    /// A reading's notations are stored beside it, and hold only for the reading of the same time.
    private static func notationsKey(for key: String) -> String { key + "#notations" }

    private static func keep(_ reading: Reading, for key: String, in store: any Store) {
        guard let value = reading.value, let time = reading.time else { return }
        write(StoredValue(value: value, time: time), for: key, to: store)
        guard !reading.notations.isEmpty else { return }
        write(StoredValue(value: reading.notations.json, time: time), for: notationsKey(for: key), to: store)
    }

    /// The store logs a failure itself, and the wall shows the reading all the same.
    private static func write(_ reading: StoredValue?, for key: String, to store: any Store) {
        _ = store.setLastReading(reading, of: key).subscribe { _ in }
    }
}
