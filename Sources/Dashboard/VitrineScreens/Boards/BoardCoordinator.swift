import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineWidgets

/// Shows a board: a container with one child coordinator for each widget, kept in step with the board's list.
final class BoardCoordinator: Coordinator<Never>, BoardViewer {
    private let board: Board
    private let scene: Scene
    private let only: [String]?
    private var children: [WidgetCoordinator] { runningChildren.compactMap { $0 as? WidgetCoordinator } }

    /// `scene` stands in for the board's own, and `only` names the widgets to show, in order, if not all of them.
    init(_ board: Board, in scene: Scene? = nil, only: [String]? = nil) {
        self.board = board
        self.scene = scene ?? board.scene
        self.only = only
    }

    deinit { board.viewers.noteDeparture() }

    override func start() -> Observable<Never> {
        navigator.root(scene)
        board.viewers.add(self)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        switch Destination(route) {
        case .board(board.id):
            navigator.popTo(scene)
            return true
        case .widget(let id, board.id, _):
            return children.first { $0.model.id == id }?.navigate(to: route) == true
        default:
            return false
        }
    }

    func show(_ all: [WidgetModel]) {
        let widgets = only?.compactMap { id in all.first { $0.id == id } } ?? all
        var old = Dictionary(children.map { ($0.model.id, $0) }, uniquingKeysWith: { first, _ in first })
        let isFirstList = old.isEmpty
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
        if !isFirstList { navigator.arrangeSlots(of: scene, as: widgets.map(\.id)) }
    }
}
