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
    private var saving: [String: (readings: PublishRelay<StoredValue>, subscription: any Disposable)] = [:]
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
            keys.insert(key)
            if let stored = store.lastReadings[key] { sources.restore(Reading(stored), for: name) }
        }
        for key in Set(saving.keys).union(store.lastReadings.keys).subtracting(keys) {
            saving.removeValue(forKey: key)?.subscription.dispose()
            Self.write(nil, for: key, to: store)
        }
    }

    private func save(_ reading: Reading, of name: String) {
        guard let key = sources[name]?.definition.storageKey, let value = reading.value,
            let time = reading.time
        else { return }
        if saving[key] == nil {
            let readings = PublishRelay<StoredValue>()
            let subscription = readings.distinctUntilChanged()
                .throttle(Self.saveInterval, scheduler: scheduler)
                .subscribe(onNext: { [store] in Self.write($0, for: key, to: store) })
            saving[key] = (readings, subscription)
        }
        saving[key]?.readings.accept(StoredValue(value: value, time: time))
    }

    /// The store logs a failure itself, and the wall shows the reading all the same.
    private static func write(_ reading: StoredValue?, for key: String, to store: any Store) {
        _ = store.setLastReading(reading, of: key).subscribe { _ in }
    }
}
