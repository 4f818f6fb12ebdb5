import VitrineFlow
import VitrineJSON
import VitrineRx

/// A running board, shared by every viewer. It outlives reloads for as long as its id is in the file.
final class Board {
    let id: String
    let title: BehaviorRelay<String>
    /// Replays the current widgets.
    let widgets: Observable<[WidgetModel]>
    let scene: Scene
    let viewers: Audience<BoardCoordinator, [WidgetModel]>

    private let reloads = PublishRelay<JSON>()

    /// `hint` gives advice to show beside that many widgets, or null.
    init(id: String, title: String, widgets: Observable<[WidgetModel]>, hint: @escaping (Int) -> JSON) {
        self.id = id
        self.title = BehaviorRelay(value: title)
        self.widgets = widgets
        viewers = Audience(of: widgets) { $0.show($1) }
        scene = Scene(kind: "board", id: "board:\(id)", route: Route(path: ["boards", id]))
        scene.output("title", self.title.asDriver())
        scene.output("hint", scene.isVisible.whileTrue { widgets.map { hint($0.count) } }.startWith(nil))
        scene.effect("reload", reloads.asSignal())
    }

    var route: Route { Route(path: ["boards", id]) }

    func reloadPages() { reloads.accept(nil) }
}
