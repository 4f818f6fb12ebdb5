extension Figure.Selected: Selection {}

extension Presentation {
    init(_ content: any WidgetContent, of chosen: Figure.Chosen) {
        self.init(content, verdict: chosen.verdict)
        (note, measures) = (chosen.note, [Measure(series: Measure.lone, value: chosen.number)])
    }
}
