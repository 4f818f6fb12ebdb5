import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineWidgets

/// Shows a board: a container with a slot for each widget, kept in step with the board's list. Where there
/// is something to choose, it leaves all that to an ``ExplorerCoordinator``.
final class BoardCoordinator: Coordinator<Never>, BoardViewer, WidgetHost {
    private let board: Board
    let container: Scene
    var widgets: [WidgetModel] = []
    /// Boxed, since most viewers have none.
    @Boxed private var embed: Embed?

    private var exploring: ExplorerCoordinator? { runningChildren.first as? ExplorerCoordinator }

    /// In an embed, `scene` stands in for the board's own.
    init(_ board: Board, in scene: Scene? = nil, for embed: Embed? = nil) {
        (self.board, container) = (board, scene ?? board.scene)
        self.embed = embed
    }

    deinit { board.viewers.noteDeparture() }

    override func start() -> Observable<Never> {
        navigator.root(container)
        board.viewers.add(self)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        switch Destination(route) {
        case .board(board.id), .embed:
            navigator.popTo(container)
            return exploring?.navigate(to: route) ?? true
        case .widget(let id, board.id, _):
            return exploring?.navigate(to: route)
                ?? (coordinator(ofWidget: id)?.navigate(to: route) == true)
        default:
            return false
        }
    }

    func show(_ all: [WidgetModel]) {
        if let explorer = board.explorer {
            guard exploring?.explorer !== explorer else { return }
            fillSlots(with: [])
            exploring.map(dismiss)
            let child = ExplorerCoordinator(explorer, of: board, in: container, for: embed)
            return adopt(child, in: ExplorerCoordinator.slot, of: container)
        }
        exploring.map(dismiss)
        let shown = embed?.scope.widgets?.compactMap { id in all.first { $0.id == id } } ?? all
        let hadAny = !widgets.isEmpty
        fillSlots(with: shown)
        if hadAny { navigator.arrangeSlots(of: container, as: shown.map(\.id)) }
    }
}
