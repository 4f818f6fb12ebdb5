import VitrineFlow
import VitrineWidgets

extension Coordinator {
    var widgetChildren: [WidgetCoordinator] { runningChildren.compactMap { $0 as? WidgetCoordinator } }

    /// Keeps one child for each widget, in a slot of `scene` that has the widget's id. Tells whether it had any before.
    @discardableResult
    func keepChildren(for widgets: [WidgetModel], in scene: Scene) -> Bool {
        var old = Dictionary(widgetChildren.map { ($0.model.id, $0) }, uniquingKeysWith: { first, _ in first })
        let hadAny = !old.isEmpty
        for widget in widgets {
            let previous = old.removeValue(forKey: widget.id)
            guard previous?.model !== widget else { continue }
            // Someone who is in the larger view of a widget that was edited stays there.
            let place = previous?.pushedRoute
            if let previous { dismiss(previous) }
            let coordinator = WidgetCoordinator(widget)
            adopt(coordinator, in: widget.id, of: scene)
            if let place { _ = coordinator.navigate(to: place) }
        }
        for child in old.values { dismiss(child) }
        return hadAny
    }
}
