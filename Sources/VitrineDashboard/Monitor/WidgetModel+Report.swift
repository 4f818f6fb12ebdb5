import VitrineData
import VitrineJSON

extension WidgetModel {
    /// The widget as monitors see it: its data, with `id`, `updatedAt` and `health`.
    ///
    /// Of a source's reply, that is only the part that the widget shows.
    var report: JSON {
        let state = state
        var report: JSONObject = ["id": .string(id)]
        let data = isPushed ? state.reading.value?.object : state.content?.data.filter { !$0.value.isNull }
        for (key, value) in data ?? [:] where key != "id" { report[key] = .some(value) }
        if state.reading.isSample { report["sample"] = true }
        report["updatedAt"] = JSON(isPushed ? state.reading.time : state.updatedAt)
        report["health"] = state.health.json
        return .object(report)
    }
}
