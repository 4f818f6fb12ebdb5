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
        let state: Driver<JSON>
        let points: Driver<[JSON]>?
    }

    let model: WidgetModel

    func transform(input: Input) -> Output {
        let (widget, feed) = (model.definition.widget, model.feed)
        // The model owns the scene that these are bound to, so they must not own the model.
        let states = input.isVisible.whileTrue { [weak model] in
            guard let model else { return Observable<JSON>.empty() }
            let fetching = Observable<JSON>.create { _ in feed.keepFresh() }
            let retries = input.retry.asObservable().do(onNext: feed.refresh).flatMap { Observable<JSON>.empty() }
            return .merge(
                widget.states(of: model).compactMap { [weak model] in model?.json(for: $0) }, fetching, retries)
        }
        let points = widget.points(of: model).map { points in input.isVisible.whileTrue { points } }
        // A scene can be in the tree unseen, beneath a deep-linked push, and a page should have a state for it.
        return Output(state: states.startWith(model.json(for: model.state)), points: points)
    }
}

extension Scene {
    static func shared(by model: WidgetModel) -> Scene {
        let scene = Scene(kind: model.definition.type.name, id: "widget:\(model.id)")
        let retry = model.feed.sources.isEmpty ? .never() : scene.input("retry")
        let output = WidgetViewModel(model: model).transform(input: .init(isVisible: scene.isVisible, retry: retry))
        scene.output("state", output.state)
        if let points = output.points { scene.series("points", points) }
        return scene
    }
}

extension WidgetModel {
    /// The `state` Output.
    package func json(for state: WidgetState) -> JSON {
        let health = state.health
        let isLoading = !isPushed && state.reading.value == nil
        let phase = state.content != nil ? "ready" : health.error != nil ? "failed" : isLoading ? "loading" : "empty"
        let canShowSample = feed.sample != nil && state.content == nil && health.error != nil
        return [
            "title": .string(title(in: state)),
            "size": ["columns": .integer(definition.size.columns), "rows": .integer(definition.size.rows)],
            "phase": .string(phase),
            "data": state.content.map { .object($0.data) } ?? nil,
            "updatedAt": JSON(state.updatedAt),
            "health": health.json,
            "isSample": .bool(state.reading.isSample),
            "canShowSample": .bool(canShowSample),
            "isPushed": .bool(isPushed),
            "detail": JSON(definition.widget.showsFigures ? route.description : nil),
            "timezone": JSON(context.timezone),
        ]
    }
}
