import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct GaugeWidget: FigureWidget, Presenter {
    let figure: Figure
    let keepsHistory: Bool
    private let scale: ScaleEnds
    private let arrangement: FigureGroup.Arrangement

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        (arrangement, keepsHistory) = (.init(keys, limit: 12), keys.keepsHistory)
        scale = ScaleEnds(keys, usualMax: figure.format.whole ?? 100)
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        let selected = try figure.select(from: value, preferring: ["value", "current"], others: scale.ends)
        guard let values = selected?.dataset.values, values.kind != .number else { return selected }
        throw WidgetError("A gauge needs a number, but the value is \(Suggestion.quoted(values[0].json.wholeText)).")
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        guard !figure.showsEach else {
            return FigureGroup(selected, of: figure, arrangement: arrangement).presentation()
        }
        let chosen = figure.choose(from: selected)
        let scale = Scale(
            format: chosen.verdict.format, min: selected.dataset["min"]?[0].number,
            max: selected.dataset["max"]?[0].number, thresholds: figure.thresholds)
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
