import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport

/// What every widget shows, computed once for all its viewers.
struct WidgetViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let retry: Signal<Void>
    }

    struct Output {
        let state: Driver<WidgetCard>
        let points: Driver<[ChartPoint]>?
        /// What the legend says of each series.
        let figures: Driver<[ChartPoint]>?
        let events: Driver<[JSON]>?
    }

    let model: WidgetModel

    func transform(input: Input) -> Output {
        let widget = model.definition.widget
        // The model owns the scene that these are bound to, so they must not own the model.
        let states = input.isVisible.whileTrue { [weak model] in
            guard let model else { return Observable<WidgetCard>.empty() }
            let fetching = Observable<WidgetCard>.create { [weak model] _ in model?.keepFresh() ?? Disposables.create()
            }
            let retries = input.retry.asObservable().do(onNext: { [weak model] in model?.retry() }).flatMap {
                Observable<WidgetCard>.empty()
            }
            return .merge(
                widget.states(of: model).compactMap { [weak model] in model?.card(for: $0) }, fetching, retries)
        }
        let plotting = widget as? any PlottingWidget
        let (drawn, reducers) = (plotting?.points(of: model), plotting?.legendFigures ?? [])
        let figures = reducers.isEmpty ? nil : drawn.map { model.tallied($0).map { $0.figures(reducers) } }
        func shown(_ points: Observable<[ChartPoint]>) -> Driver<[ChartPoint]> {
            // Copies have one id on the page, where the points of the last would stay until these had been read.
            let shown = input.isVisible.whileTrue { points }
            return model.context.copy == nil ? shown : shown.startWith([])
        }
        // A scene can be in the tree unseen, beneath a deep-linked push, and a page should have a state for it.
        return Output(
            state: states.startWith(model.card(for: model.state)), points: drawn.map(shown),
            figures: figures.map(shown),
            events: model.events.map { events in input.isVisible.whileTrue { events } })
    }
}

extension Scene {
    /// Binds rows whose figures are written as that widget's are.
    func series(_ name: String, _ points: Driver<[ChartPoint]>, of model: WidgetModel) {
        output(name, points.map { $0.map(\.json) }, isSeries: true) { [weak model] in
            PackedRows($0, decimals: model?.state.presentation?.content.mostDecimals)
        }
    }

    static func shared(by model: WidgetModel) -> Scene {
        let scene = Scene(kind: model.definition.type.name, id: "widget:\(model.id)")
        let retry = model.feed.sources.isEmpty ? .never() : scene.input("retry")
        let output = WidgetViewModel(model: model).transform(input: .init(isVisible: scene.isVisible, retry: retry))
        scene.output("state", output.state.map(\.json), packedAs: Patchable.init)
        if let points = output.points { scene.series("points", points, of: model) }
        if let figures = output.figures { scene.series("figures", figures, of: model) }
        if let events = output.events { scene.output("events", events) }
        model.showActions(on: scene)
        return scene
    }
}
