import VitrineJSON

extension WidgetModel {
    /// The widget as monitors see it: its data, with `id`, `updatedAt` and `health`.
    ///
    /// Of a source's reply, that is only the part that the widget shows.
    package var report: JSON {
        let state = state
        var report: JSONObject = ["id": .string(id)]
        let data = isPushed ? state.reading.value?.object : state.content?.reported
        for (key, value) in data ?? [:] where key != "id" { report[key] = .some(value) }
        report["updatedAt"] = JSON(isPushed ? state.reading.time : state.updatedAt)
        var health = state.health.json.object ?? [:]
        if state.reading.isSample { health["sample"] = true }
        report["health"] = .object(health)
        return .object(report)
    }
}

extension WidgetContent {
    /// A chart draws its series from history, so its data does not hold their figures. They are added as `values`.
    fileprivate var reported: JSONObject {
        var reported = data.filter { !$0.value.isNull }
        if reported["value"] == nil, !measures.isEmpty {
            reported["values"] = .object(JSONObject(measures.map { ($0.series, JSON($0.value)) }))
        }
        return reported
    }
}
