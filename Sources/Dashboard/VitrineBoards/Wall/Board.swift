import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// Whatever shows a board, and so must hear when its widgets change.
package protocol BoardViewer: AnyObject {
    func show(_ widgets: [WidgetModel])
}

/// A running board, shared by every viewer. It outlives reloads for as long as its id is in the file.
package final class Board {
    package let id: String
    package let title: BehaviorRelay<String>
    /// Replays the current widgets, which are those of its default choice.
    package let widgets: Observable<[WidgetModel]>
    package let scene: Scene
    package let viewers: WeakObservers<any BoardViewer, [WidgetModel]>

    /// Nil for a board that is the same list of widgets for everyone. Viewers hear of a change with the next list.
    package internal(set) var explorer: Explorer?
    package internal(set) var icon: Icon?
    package internal(set) var group: String?

    private let reloads = PublishRelay<JSON>()

    /// `hint` gives advice to show beside that many widgets, or null.
    package init(id: String, title: String, widgets: Observable<[WidgetModel]>, hint: @escaping (Int) -> JSON) {
        self.id = id
        self.title = BehaviorRelay(value: title)
        self.widgets = widgets
        viewers = WeakObservers(of: widgets) { $0.show($1) }
        scene = Scene(kind: "board", id: "board:\(id)", route: Destination.board(id).route)
        scene.output("title", self.title.asDriver())
        scene.output("hint", scene.isVisible.whileTrue { widgets.map { hint($0.count) } }.startWith(nil))
        scene.effect("reload", reloads.asSignal())
    }

    package var route: Route { Destination.board(id).route }

    package func reloadPages() { reloads.accept(nil) }
}
