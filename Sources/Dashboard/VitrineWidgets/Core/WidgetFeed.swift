import VitrineJSON
import VitrineRx
import VitrineSources

/// Where a widget's readings come from: a source, several checks, or pushes.
package struct WidgetFeed {
    package let readings: Observable<Reading>
    /// Nil for pushes.
    package var traits: SourceTraits?
    package var sources: [LiveSource] = []

    package var staleAfter: Duration? { sources.compactMap(\.staleAfter).max() }
    var sample: Observable<Reading>? { sources.count == 1 ? sources.first?.sample : nil }

    package func keepFresh() -> any Disposable { Disposables.create(sources.map { $0.keepFresh() }) }

    package func refresh() {
        for source in sources { source.refresh() }
    }
}

extension WidgetFeed {
    package init(pushes: Observable<Reading>) { self.init(readings: pushes) }

    package init(source: LiveSource) {
        self.init(readings: source.readings, traits: source.definition.traits, sources: [source])
    }

    /// Several sources as one value, as old as its oldest part. One that fails affects only its own entry.
    package init(checks: [(name: String, source: LiveSource)]) {
        let readings = Observable.combineLatest(checks.map(\.source.readings)).map { readings in
            guard readings.contains(where: { $0 != .none }) else { return Reading.none }
            let entries = zip(checks, readings).map { check, reading -> JSON in
                var entry = reading.value?.object ?? ["up": reading.value ?? nil]
                entry["name"] = .string(check.name)
                entry["sampledAt"] = JSON(reading.time)
                if let error = reading.error { (entry["level"], entry["detail"]) = ("unknown", .string(error)) }
                return .object(entry)
            }
            return Reading(
                value: ["checks": .array(entries)], time: readings.compactMap(\.time).min(),
                isSample: readings.contains(where: \.isSample))
        }
        self.init(readings: readings, traits: SourceTraits(), sources: checks.map(\.source))
    }
}
