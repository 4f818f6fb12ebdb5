import VitrineActions
import VitrineFlow
import VitrineJSON
import VitrineRx

/// Shows one widget to one viewer, in its slot of a board.
public final class WidgetCoordinator: Coordinator<Never> {
    /// One word holds both the widget and the choice, since each viewer has one of these for each widget.
    private enum Choice {
        case widget(WidgetModel)
        case sample(of: WidgetModel)
    }

    private var choice: Choice
    /// What it has pushed, if that is still on screen.
    private weak var pushed: LeafCoordinator?

    package init(_ model: WidgetModel) { choice = .widget(model) }

    package var model: WidgetModel {
        switch choice {
        case .widget(let model), .sample(let model): model
        }
    }

    /// The widget or its sample, whichever this viewer sees.
    private var shown: WidgetModel {
        if case .sample = choice, let sample = model.sample { sample } else { model }
    }

    private var screens: any WidgetScreens { model.definition.widget.screens }

    package var pushedRoute: Route? { pushed?.route }

    /// Shows the widget.
    public override func start() -> Observable<Never> {
        show(choice)
        return .never()
    }

    /// Pushes the widget's own screen for that route, if it has one.
    public override func navigate(to route: Route) -> Bool {
        if pushed?.route == route, pushed?.navigate(to: route) == true { return true }
        guard let screen = screens.screen(at: route, of: model, showing: shown) else { return false }
        navigator.popToRoot(animated: false)
        let coordinator = LeafCoordinator(withActions(screen), route: route)
        pushed = coordinator
        _ = coordinate(to: coordinator).subscribe()
        return true
    }

    private func withActions(_ scene: Scene) -> Scene {
        guard model.hasButtons, shown === model else { return scene }
        return offering(model.context.services.actions, on: scene) { [model] name, input in
            try model.order(name, for: input["row"]?.string.map(RowName.key))
        }
    }

    private func show(_ choice: Choice) {
        self.choice = choice
        let (model, shown) = (model, shown)
        guard model.sample != nil else {
            navigator.root(withActions(screens.scene(for: shown, in: self)))
            return
        }
        // Asking for the sample is one viewer's choice, so it needs a scene of that viewer's own.
        let scene = Scene(extending: withActions(screens.scene(for: shown, in: self)))
        let (name, next): (String, Choice) =
            shown === model ? ("showSample", .sample(of: model)) : ("retry", .widget(model))
        scene.input(name).emit(onNext: { [weak self] in
            if case .widget(let model) = next { model.retry() }
            self?.show(next)
        }).disposed(by: scene.disposeBag)
        navigator.root(scene)
    }
}

extension WidgetModel {
    fileprivate var hasButtons: Bool {
        !definition.actions.isEmpty && (definition.widget.offersRows || definition.widget.ownAction != nil)
    }

    var isSameForEveryViewer: Bool { sample == nil && !hasButtons && definition.widget.screens is any SharedOnBoard }
}
