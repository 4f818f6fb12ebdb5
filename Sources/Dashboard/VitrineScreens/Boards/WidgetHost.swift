import VitrineFlow
import VitrineWidgets

/// A coordinator that shows widgets, each in the slot of `container` that has its id.
///
/// Most are the same for every viewer, and get a coordinator only when a screen of theirs is opened. One for each would
/// be a quarter of what a viewer costs.
protocol WidgetHost: Coordinator<Never> {
    var container: Scene { get }
    /// Those that it shows. Only `fillSlots` sets it.
    var widgets: [WidgetModel] { get set }
}

extension WidgetHost {
    func fillSlots(with new: [WidgetModel]) {
        var old = Dictionary(widgets.map { ($0.id, $0) }) { first, _ in first }
        let children = Dictionary(widgetChildren.map { ($0.model.id, $0) }) { first, _ in first }
        func empty(_ id: String) {
            if let child = children[id] { dismiss(child) } else { navigator.embed(nil, in: id, of: container) }
        }
        widgets = new
        for widget in new {
            guard let previous = old.removeValue(forKey: widget.id) else {
                fillSlot(of: widget)
                continue
            }
            guard previous !== widget else { continue }
            // Someone who is in the larger view of a widget that was edited stays there.
            let place = children[widget.id]?.pushedRoute
            empty(widget.id)
            fillSlot(of: widget)
            if let place { _ = coordinator(ofWidget: widget.id)?.navigate(to: place) }
        }
        for id in old.keys { empty(id) }
    }

    /// Starts one if the widget has had none.
    func coordinator(ofWidget id: String) -> WidgetCoordinator? {
        widgetChildren.first { $0.model.id == id } ?? widgets.first { $0.id == id }.map(startCoordinator)
    }

    private var widgetChildren: [WidgetCoordinator] { runningChildren.compactMap { $0 as? WidgetCoordinator } }

    private func fillSlot(of widget: WidgetModel) {
        guard let scene = widget.plainScene else { return _ = startCoordinator(for: widget) }
        navigator.fill(widget.id, of: container, with: scene)
    }

    private func startCoordinator(for widget: WidgetModel) -> WidgetCoordinator {
        let child = WidgetCoordinator(widget)
        adopt(child, in: widget.id, of: container)
        return child
    }
}
