import VitrineFormats
import VitrineJSON

extension Figure {
    /// Judges every figure, and gives what history and the larger view need.
    ///
    /// The view gets `value`, `format`, `caption`, `min`, `max` and `marks`, and `details` besides. Where there is a
    /// figure for each series, it gets `figures` in place of `value`.
    public func presentation(of selected: Selected, arrangement: Arrangement, details: JSONObject = [:]) -> Presentation
    {
        guard !isGroup(selected) else {
            var group = FigureGroup(selected, of: self, arrangement: arrangement)
            group.details = details
            return group.presentation()
        }
        let (chosen, dataset) = (choose(from: selected), selected.dataset)
        let look = selected.look(of: chosen.row)
        let scale = Scale(
            format: chosen.verdict.format, min: look?.min ?? dataset["min"]?[0].number,
            max: look?.max ?? dataset["max"]?[0].number, thresholds: thresholds)
        let chart = ChartContent(
            scale: scale, value: dataset.values.kind == .number ? JSON(chosen.number) : chosen.verdict.figure,
            caption: selected.caption, reduction: reducer?.title)
        return Presentation(LoneFigure(chart: chart, details: details), of: chosen, among: selected)
    }
}

private struct LoneFigure: FigureContent {
    let chart: ChartContent
    let details: JSONObject

    var json: JSONObject {
        let scale = chart.scale
        var json: JSONObject = [
            "value": chart.value, "format": scale.format.json, "caption": JSON(chart.caption), "min": JSON(scale.min),
            "max": JSON(scale.max), "marks": scale.thresholds.marks,
        ]
        for (key, member) in details { json[key] = member }
        return json
    }
}
