import VitrineFlow
import VitrineJSON

/// Opens the screen of a row.
struct StatusScreens: SharedOnBoard {
    let showsCauses: Bool

    func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene? {
        guard let row = route.query["row"] else { return nil }
        let (scene, ranges) = (Scene(kind: "checkDetail"), CheckViewModel.ranges)
        let selectRange = scene.rangeInput(among: ranges)
        let output = CheckViewModel(model: shown, row: row, showsCauses: showsCauses)
            .transform(input: .init(isVisible: scene.isVisible, selectRange: selectRange))
        scene.output("title", constant: row)
        scene.output("state", output.state.map(\.json))
        scene.output("check", output.check.map { $0.map { JSON.object($0.json) } ?? .null })
        scene.output("ranges", constant: ranges.map(\.json))
        scene.output("range", output.range.map(\.id))
        scene.output("uptimes", output.uptimes.map { $0.map { $0?.json ?? .null } })
        scene.output("chart", output.chart.map { JSON.object($0.json) })
        scene.series("points", output.latencies, of: model)
        scene.output("outages", output.outages)
        model.showActions(on: scene)
        return scene
    }
}
