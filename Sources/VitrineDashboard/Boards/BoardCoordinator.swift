import VitrineFlow
import VitrineRx

/// Shows a board: a container with one child coordinator for each widget, kept in step with the board's list.
final class BoardCoordinator: Coordinator<Never> {
    private struct Child {
        let coordinator: WidgetCoordinator
        let running: any Disposable
    }

    private let board: Board
    private var children: [Child] = []

    init(_ board: Board) { self.board = board }

    override func start() -> Observable<Never> {
        navigator.root(board.scene)
        return board.widgets.do(onNext: show).ignoreElements()
    }

    override func navigate(to route: Route) -> Bool {
        guard route.path != board.route.path else {
            navigator.popTo(board.scene)
            return true
        }
        return children.first { $0.coordinator.model.route.path == route.path }?.coordinator.navigate(to: route) == true
    }

    private func show(_ widgets: [WidgetModel]) {
        var old = Dictionary(children.map { ($0.coordinator.model.id, $0) }, uniquingKeysWith: { first, _ in first })
        let isFirstList = children.isEmpty
        children = widgets.map { widget in
            let previous = old.removeValue(forKey: widget.id)
            if let previous, previous.coordinator.model === widget { return previous }
            // Someone who is in the larger view of a widget that was edited stays there.
            let place = previous?.coordinator.pushedRoute
            previous?.running.dispose()
            let coordinator = widget.definition.widget.makeCoordinator(for: widget)
            let running = coordinate(to: coordinator, in: widget.id, of: board.scene).subscribe()
            if let place { _ = coordinator.navigate(to: place) }
            return Child(coordinator: coordinator, running: running)
        }
        for child in old.values { child.running.dispose() }
        if !isFirstList { navigator.arrangeSlots(of: board.scene, as: widgets.map(\.id)) }
    }
}
