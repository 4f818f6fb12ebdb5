import VitrineFlow
import VitrineRx

/// Shows one widget to one viewer, in its slot of a board.
class WidgetCoordinator: Coordinator<Never> {
    let model: WidgetModel
    /// What it has pushed, if that is still on screen.
    private weak var pushed: LeafCoordinator?

    init(_ model: WidgetModel) { self.model = model }

    var pushedRoute: Route? { pushed?.route }

    override func start() -> Observable<Never> {
        show(model)
        return .never()
    }

    /// This viewer's scene for the widget or for its sample. Most widgets have nothing to add to the shared one.
    func makeScene(for shown: WidgetModel) -> Scene { shown.scene }

    /// The screen for one of the routes below the widget's own.
    func makeScreen(for route: Route) -> Scene? {
        model.definition.widget.showsFigures ? .largerView(of: model, at: route) : nil
    }

    override func navigate(to route: Route) -> Bool {
        if pushed?.route == route, pushed?.navigate(to: route) == true { return true }
        guard let screen = makeScreen(for: route) else { return false }
        navigator.popToRoot(animated: false)
        let coordinator = LeafCoordinator(screen, route: route)
        pushed = coordinator
        _ = coordinate(to: coordinator).subscribe()
        return true
    }

    private func show(_ shown: WidgetModel) {
        guard let sample = model.sample else {
            navigator.root(makeScene(for: shown))
            return
        }
        // Asking for the sample is one viewer's choice, so it needs a scene of that viewer's own.
        let scene = Scene(extending: makeScene(for: shown))
        let (name, next) = shown === model ? ("showSample", sample) : ("retry", model)
        scene.input(name).emit(onNext: { [weak self] in
            if next !== sample { next.feed.refresh() }
            self?.show(next)
        }).disposed(by: scene.disposeBag)
        navigator.root(scene)
    }
}
