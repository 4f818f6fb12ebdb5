extension Presentation {
    /// For the one figure that is shown.
    init(_ content: any WidgetContent, of chosen: Figure.Chosen, among selected: Figure.Selected) {
        self.init(content, verdict: chosen.verdict)
        note = cardNote(chosen.note, selected.source?.omissions)
        measures = [Measure(series: Measure.lone, value: chosen.number)]
        selected.source?.addPast(of: [chosen.row], to: &self)
    }
}
