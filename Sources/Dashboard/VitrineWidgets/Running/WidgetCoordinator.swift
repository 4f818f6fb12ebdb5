import VitrineFlow
import VitrineRx

/// Shows one widget to one viewer, in its slot of a board.
package final class WidgetCoordinator: Coordinator<Never> {
    package let model: WidgetModel
    /// The widget or its sample, whichever this viewer sees.
    private var shown: WidgetModel
    /// What it has pushed, if that is still on screen.
    private weak var pushed: LeafCoordinator?

    package init(_ model: WidgetModel) { (self.model, shown) = (model, model) }

    private var screens: any WidgetScreens { model.definition.widget.screens }

    package var pushedRoute: Route? { pushed?.route }

    package override func start() -> Observable<Never> {
        show(model)
        return .never()
    }

    package override func navigate(to route: Route) -> Bool {
        if pushed?.route == route, pushed?.navigate(to: route) == true { return true }
        guard let screen = screens.screen(at: route, of: model, showing: shown) else { return false }
        navigator.popToRoot(animated: false)
        let coordinator = LeafCoordinator(screen, route: route)
        pushed = coordinator
        _ = coordinate(to: coordinator).subscribe()
        return true
    }

    private func show(_ shown: WidgetModel) {
        self.shown = shown
        guard let sample = model.sample else {
            navigator.root(screens.scene(for: shown, in: self))
            return
        }
        // Asking for the sample is one viewer's choice, so it needs a scene of that viewer's own.
        let scene = Scene(extending: screens.scene(for: shown, in: self))
        let (name, next) = shown === model ? ("showSample", sample) : ("retry", model)
        scene.input(name).emit(onNext: { [weak self] in
            if next !== sample { next.feed.refresh() }
            self?.show(next)
        }).disposed(by: scene.disposeBag)
        navigator.root(scene)
    }
}

/// What a type of widget shows to one viewer. Most types have nothing to add to the scene that all viewers share.
package protocol WidgetScreens {
    /// `shown` is the widget or its sample.
    func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene
    /// The screen for one of the routes below the widget's own.
    func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene?
}

extension WidgetScreens {
    package func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene { shown.scene }

    package func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene? {
        nil
    }
}

struct SharedScreens: WidgetScreens {}
