import VitrineFormats
import VitrineJSON
import VitrineRx

extension WidgetModel {
    /// The widget as monitors see it: its data, with `id`, `updatedAt` and `health`.
    ///
    /// Of a source's reply, that is only the part that the widget shows.
    package var report: JSON {
        let state = state
        var report: JSONObject = ["id": .string(id)]
        let data = isPushed ? state.reading.value?.object : state.presentation?.reported
        for (key, value) in data ?? [:] where key != "id" { report[key] = .some(value) }
        report["updatedAt"] = JSON(isPushed ? state.reading.time : state.updatedAt)
        report["health"] = healthReport
        return .object(report)
    }

    /// All that it reads, before anything is cut or thinned. Those who ask for the same `kind` at once share a document.
    package func export(
        as kind: String, _ write: @escaping @Sendable (Dataset, _ order: [Int]?) -> [UInt8]
    ) -> Single<[UInt8]> {
        let (presenter, value, bulk) = (definition.widget.presenter, state.value, state.bulk)
        let (transform, now) = (definition.transform, clock.now())
        let isOver = range?.isPast == true && definition.widget.plotsRange && !state.isOfRange
        let question: [AnyHashable] = [state.edition, kind, healthReport]
        return definition.widget.drawnPast(of: self).flatMap { [viewers = context.services.viewers] past in
            let isLarge = value?.json.isLarge == true || past.contains { $0.points.count > 1000 }
            return viewers.answer(question, isLarge: isLarge, isKept: false) { _ in
                defer { withExtendedLifetime(bulk) {} }
                let selection: (any Selection)? = try value.flatMap {
                    try presenter.selection(from: $0, after: transform, at: now)
                }
                return write(selection?.dataset.following(past, isOver: isOver) ?? Dataset(), selection?.order)
            }
        }
    }

    package var healthReport: JSON {
        var health = state.health.json.object ?? [:]
        if state.reading.isSample { health["sample"] = true }
        return .object(health)
    }
}

extension Presentation {
    /// A chart draws its series from history, so its data does not hold their figures. They are added as `values`.
    fileprivate var reported: JSONObject {
        var reported = data.filter { !$0.value.isNull }
        if reported["value"] == nil, !measures.isEmpty {
            reported["values"] = .object(JSONObject(measures.map { ($0.series, JSON($0.value)) }))
        }
        return reported
    }
}
