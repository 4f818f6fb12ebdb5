import VitrineFormats
import VitrineJSON

/// A figure for each series, judged and then cut to those that are shown.
struct FigureGroup: FigureContent {
    struct Entry {
        /// In the dataset.
        let row: Int
        let name: String
        let figure: Cell
        let level: Level
        let route: String?
    }

    let entries: [Entry]
    var scale: Scale
    /// What only one type of widget has to say.
    var details = JSONObject()
    private let selected: Figure.Selected
    private let verdict: Verdict

    init(_ selected: Figure.Selected, of figure: Figure, arrangement: Figure.Arrangement) {
        let (dataset, findings) = (selected.dataset, figure.findings(in: selected))
        let rows =
            switch arrangement.order {
            case .source: Array(dataset.rows)
            case .name: dataset.order(by: dataset.names)
            case .largest, .smallest:
                dataset.order(by: dataset.values, descending: arrangement.order == .largest)
            }
        entries = rows.map { findings[$0] }.placesToDraw(limit: arrangement.limit).map { rows[$0] }.map { row in
            let finding = findings[row]
            return Entry(
                row: row, name: finding.name, figure: finding.figure, level: finding.level,
                route: selected.source?.routes[finding.name])
        }
        (self.selected, verdict) = (selected, figure.choose(from: selected).verdict)
        scale = Scale(
            format: selected.format.filled(from: dataset.values), min: dataset["min"]?[0].number,
            max: dataset["max"]?[0].number,
            thresholds: figure.thresholds)
    }

    var chart: ChartContent {
        ChartContent(style: .line, series: entries.map(\.name), scale: scale, value: .null, caption: selected.caption)
    }

    var json: JSONObject {
        var json = scale.json
        json["caption"] = JSON(selected.caption)
        json["figures"] = .array(
            entries.map { entry in
                var json: JSONObject = [
                    "name": .string(entry.name), "value": entry.figure.json, "level": .string(entry.level.rawValue),
                ]
                json["format"] = selected.ownFormat(of: entry.row)?.json
                json["route"] = entry.route.map(JSON.string)
                let look = selected.look(of: entry.row)
                (json["min"], json["max"]) = (look?.min.map(JSON.number), look?.max.map(JSON.number))
                return .object(json)
            })
        if selected.showsNames { json["showsNames"] = true }
        for (key, member) in details { json[key] = member }
        return json
    }

    /// `remark` says what else is not drawn.
    func presentation(remark: String? = nil) -> Presentation {
        var presentation = Presentation(self, verdict: verdict)
        presentation.note = cardNote(
            verdict.cause, portion(entries.count, of: selected.dataset.rows.count, "figures"), remark,
            selected.source?.omissions)
        presentation.measures = entries.map { Measure(series: $0.name, value: $0.figure.number) }
        selected.source?.addPast(of: entries.map(\.row), to: &presentation)
        return presentation
    }
}
