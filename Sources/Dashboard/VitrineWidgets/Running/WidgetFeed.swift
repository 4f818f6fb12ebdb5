import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport

/// Where a widget's readings come from: a source, several checks, or pushes.
package struct WidgetFeed {
    let readings: Observable<Reading>
    /// Nil for pushes.
    var traits: SourceTraits?
    package var sources: [LiveSource] = []
    /// Since when it has been waiting for a first value, if that can make it stale.
    var awaitedSince: (() -> Timestamp)?
    /// Whether each of its sources ages by itself.
    private var hasChecks = false

    init(readings: Observable<Reading>, traits: SourceTraits?) { (self.readings, self.traits) = (readings, traits) }

    var staleAfter: Duration? { sources.compactMap(\.staleAfter).max() }
    var sample: Observable<Reading>? { sources.count == 1 ? sources.first?.sample : nil }

    /// When a value of that time goes stale. `limit` is the widget's `stale-after`.
    func staleAt(of time: Timestamp, limit: Duration?) -> Timestamp? {
        guard hasChecks else { return (limit ?? staleAfter).map { time + $0.milliseconds } }
        return sources.compactMap { $0.staleAt(of: $0.reading, limit: limit) }.min()
    }

    func keepFresh() -> any Disposable { Disposables.create(sources.map { $0.keepFresh() }) }

    func refresh() {
        for source in sources { source.refresh() }
    }
}

extension WidgetFeed {
    package init(pushes: Observable<Reading>, awaitedSince: (() -> Timestamp)? = nil) {
        self.init(readings: pushes, traits: nil)
        self.awaitedSince = awaitedSince
    }

    package init(source: LiveSource, awaitedSince: (() -> Timestamp)?) {
        self.init(readings: source.readings, traits: source.definition.traits)
        (sources, self.awaitedSince) = ([source], awaitedSince)
    }

    /// Several sources as one value, as old as the oldest of those that age. One that fails affects only its own entry.
    package init(checks: [(name: String, source: LiveSource)], staleAfter limit: Duration?) {
        let readings = Observable.combineLatest(checks.map(\.source.readings)).map { readings in
            guard readings.contains(where: { $0 != .none }) else { return Reading.none }
            var oldest: Timestamp?
            let entries = zip(checks, readings).map { check, reading -> JSON in
                let staleAt = check.source.staleAt(of: reading, limit: limit)
                if staleAt != nil, let time = reading.time { oldest = min(oldest ?? time, time) }
                return [
                    "name": .string(check.name), "value": reading.value ?? nil, "failure": JSON(reading.error),
                    "sampledAt": JSON(reading.time), "staleAt": JSON(staleAt),
                ]
            }
            return Reading(
                value: ["checks": .array(entries)], time: oldest ?? readings.compactMap(\.time).max(),
                isSample: readings.contains(where: \.isSample))
        }
        self.init(readings: readings, traits: SourceTraits())
        (sources, hasChecks) = (checks.map(\.source), true)
    }
}

extension LiveSource {
    fileprivate func staleAt(of reading: Reading, limit: Duration?) -> Timestamp? {
        reading.time.flatMap { time in (limit ?? staleAfter).map { time + $0.milliseconds } }
    }
}
