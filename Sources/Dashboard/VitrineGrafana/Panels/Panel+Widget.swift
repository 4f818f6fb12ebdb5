import VitrineConfig
import VitrineJSON
import VitrineSupport

extension Panel {
    /// The keys of its widget, but for its id, its title and its place.
    func widget(from sources: DataSources, every refresh: String) throws(Refusal) -> DraftKeys {
        let given = part.type.string ?? ""
        guard given != "text" else { return text() }
        let isOldTable = given == "table" && part.styles.isSet && !defaults.custom.isSet && !part.options.isSet
        let type = isOldTable ? "table-old" : given == "grafana-singlestat-panel" ? "singlestat" : given
        let kinds: [String: () throws(Refusal) -> DraftKeys] = [
            "timeseries": timeSeries, "graph": graph, "stat": stat, "singlestat": singleStat,

            "gauge": gauge, "bargauge": barGauge, "piechart": pie, "table": table, "table-old": oldTable,
            "heatmap": heatmap,
            "state-timeline": timeline, "status-history": timeline,
        ]
        guard let make = kinds[type] else {
            if part.libraryPanel.isSet {
                throw Refusal(
                    "it is a library panel, which the file does not hold; export the dashboard for another instance")
            }
            throw Refusal("panels of the type \(Suggestion.quoted(type)) are not supported")
        }
        let queries = try queries(from: sources, every: refresh)
        addTransformations()
        var keys = try make()
        // History would keep the panel's queries running with no viewer.
        if !type.hasPrefix("table") { keys["history"] = false }
        omit(part.alert, as: "its alert rule; give the widget \"critical\" instead")

        omitUnread(in: part) { HarmlessKeys.contains($0) || HarmlessKeys.isLeftover($0, inPanelOf: type) }
        return keys.adding(queries).adding(["transform": steps])
    }

    /// Its HTML stays text.
    private func text() -> DraftKeys {
        let owner = part.options.content.isSet ? part.options : part
        let (content, mode) = (owner.content.string ?? "", owner.mode.string ?? "markdown")
        if mode == "html" || mode == "markdown" && ["</", "<img", "<iframe"].contains(where: content.contains) {
            omit("its HTML, which stays text")
        }
        // It draws no data, whatever it has been given.
        for key in ["content", "mode", "options", "targets", "datasource", "fieldConfig", "style"] {
            part[key].dismiss()
        }
        omitUnread(in: part, passingOver: HarmlessKeys.contains)
        guard !content.stripped.isEmpty else { return ["type": "blank", "empty": " "] }
        return ["type": "text", "text": scope.prose(content), "markdown": mode == "markdown" ? nil : false]
    }
}
