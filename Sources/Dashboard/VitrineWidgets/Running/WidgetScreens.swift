import VitrineFlow

/// What a type of widget shows to one viewer. Most types have nothing to add to the scene that all viewers share.
public protocol WidgetScreens {
    /// `shown` is the widget or its sample.
    func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene
    /// The screen for one of the routes below the widget's own.
    func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene?
}

extension WidgetScreens {
    /// The scene that all viewers share.
    public func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene { shown.scene }

    /// None.
    public func screen(at route: Route, of model: WidgetModel, showing shown: WidgetModel) -> Scene? {
        nil
    }
}

/// Screens that give no viewer a scene of their own on the board.
protocol SharedOnBoard: WidgetScreens {}

struct SharedScreens: SharedOnBoard {}
