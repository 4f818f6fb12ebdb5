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
        // As for each viewer who arrives.
        if widgets.isEmpty, case let scenes = new.compactMap(\.plainScene), scenes.count == new.count {
            widgets = new
            return navigator.fill(new.indices.map { (new[$0].id, scenes[$0]) }, of: container)
        }
        var old = Dictionary(widgets.map { ($0.id, $0) }) { first, _ in first }
        let children = Dictionary(widgetChildren.map { ($0.model.id, $0) }) { first, _ in first }
        func empty(_ id: String) {
            if let child = children[id] { dismiss(child) } else { navigator.embed(nil, in: id, of: container) }
        }
        // Plain scenes go in together, but before the next that is not plain, so that the order holds.
        var plain: [(name: String, scene: Scene)] = []
        func fillPlain() {
            navigator.fill(plain, of: container)
            plain = []
        }
        widgets = new
        for widget in new {
            let previous = old.removeValue(forKey: widget.id)
            guard previous !== widget else { continue }
            // Someone who is in the larger view of a widget that was edited stays there.
            let place = children[widget.id]?.pushedRoute
            if previous != nil { empty(widget.id) }
            if let scene = widget.plainScene, place == nil {
                plain.append((widget.id, scene))
                continue
            }
            fillPlain()
            let child = startCoordinator(for: widget)
            if let place { _ = child.navigate(to: place) }
        }
        fillPlain()
        for id in old.keys { empty(id) }
    }

    /// Starts one if the widget has had none.
    func coordinator(ofWidget id: String) -> WidgetCoordinator? {
        widgetChildren.first { $0.model.id == id } ?? widgets.first { $0.id == id }.map(startCoordinator)
    }

    private var widgetChildren: [WidgetCoordinator] { runningChildren.compactMap { $0 as? WidgetCoordinator } }

    private func startCoordinator(for widget: WidgetModel) -> WidgetCoordinator {
        let child = WidgetCoordinator(widget)
        adopt(child, in: widget.id, of: container)
        return child
    }
}
