import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct GaugeWidget: FigureWidget, Presenter {
    let figure: Figure
    let keepsHistory: Bool
    private let scale: ScaleEnds
    private let fits: Bool
    private let arrangement: FigureGroup.Arrangement

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        (arrangement, keepsHistory) = (.init(keys, limit: 12), keys.keepsHistory)
        fits =
            keys.optional("fit", .bool, "Whether a dial without \"max\" ends at the greatest figure, not at 100.")
            ?? false
        scale = ScaleEnds(keys, usualMax: fits ? nil : figure.format.whole ?? 100)
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        var selected = try figure.select(from: value, preferring: ["value", "current"], others: scale.ends)
        if fits, let dataset = selected?.dataset, dataset["max"] == nil {
            let greatest = ((selected?.source?.series ?? []) + [dataset.values]).flatMap {
                $0.cells.compactMap(\.number)
            }.max()
            selected?.dataset.columns.append(Column("max", .number, dataset.rows.map { _ in Cell(greatest ?? 0) }))
        }
        guard let values = selected?.dataset.values, values.kind != .number else { return selected }
        throw WidgetError("A gauge needs a number, but the value is \(Suggestion.quoted(values[0].json.wholeText)).")
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        guard !figure.isGroup(selected) else {
            return FigureGroup(selected, of: figure, arrangement: arrangement).presentation()
        }
        let chosen = figure.choose(from: selected)
        let look = selected.look(of: chosen.row)
        let scale = Scale(
            format: chosen.verdict.format, min: look?.min ?? selected.dataset["min"]?[0].number,
            max: look?.max ?? selected.dataset["max"]?[0].number, thresholds: figure.thresholds)
        let chart = ChartContent(
            scale: scale, value: JSON(chosen.number), caption: selected.caption, reduction: figure.reducer?.title)
        return Presentation(GaugeContent(chart: chart), of: chosen, among: selected)
    }
}

private struct GaugeContent: FigureContent {
    let chart: ChartContent

    var json: JSONObject {
        let scale = chart.scale
        return [
            "value": chart.value, "format": scale.format.json, "caption": JSON(chart.caption), "min": JSON(scale.min),
            "max": JSON(scale.max), "marks": scale.thresholds.marks,
        ]
    }
}
