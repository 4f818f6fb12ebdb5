import VitrineFlow
import VitrineJSON
import VitrineRx

/// Opens the larger view of a widget of figures.
public struct FigureScreens: WidgetScreens, SharedOnBoard {
    var live: (WidgetModel) -> Observable<[ChartPoint]> = { $0.ownPoints(orElse: $0.points(limit: 300)) }

    /// Its range is in its route, so that a link, a playlist and a reconnection all keep it.
    public func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene? {
        let scene = Scene(kind: "widgetDetail")
        let viewModel = LargerViewModel(model: model, live: live, initialRange: route.query["range"])
        let selectRange = scene.rangeInput(among: viewModel.ranges)
        selectRange.emit(onNext: { [weak scene] range in
            scene?.route?.query["range"] = range == .live ? nil : range.id
        }).disposed(by: scene.disposeBag)

        let output = viewModel.transform(input: .init(isVisible: scene.isVisible, selectRange: selectRange))
        scene.output("type", constant: model.definition.type.name)
        scene.output("title", output.title)
        if let choice = output.choice { scene.output("choice", constant: choice) }
        scene.output("state", output.state.map(\.json))
        scene.output("ranges", output.ranges.map { $0.map(\.json) })
        scene.output("range", output.range.map(\.id))
        scene.output("chart", output.chart.map { $0.map { JSON.object($0.json) } ?? .null })
        scene.series("points", output.points, of: model)
        scene.series("figures", output.figures, of: model)
        if let events = model.events { scene.output("events", events.asDriver(onErrorJustReturn: [])) }
        scene.output("summary", output.summary.map { $0?.json ?? .null })
        scene.output("downloads", output.downloads.map { $0.map(\.json) })
        return scene
    }
}

extension WidgetScreens where Self == FigureScreens {
    /// The shared scene, and the larger view of the widget's measures.
    public static var largerView: Self { FigureScreens() }
}

extension Scene {
    func rangeInput(among ranges: [LargerViewModel.Range]) -> Signal<LargerViewModel.Range> {
        input("selectRange") { value in
            guard let range = ranges.first(where: { $0.id == value.string }) else {
                throw WrongValue(offered: ranges.map(\.id))
            }
            return range
        }
    }
}

extension LargerViewModel.Range {
    var json: JSON { ["id": .string(id), "title": .string(title)] }
}

extension LargerViewModel.Summary {
    fileprivate var json: JSON { ["min": .number(min), "mean": .number(mean), "max": .number(max)] }
}

extension LargerViewModel.Download {
    fileprivate var json: JSON { ["title": .string(title), "url": .string(url)] }
}
