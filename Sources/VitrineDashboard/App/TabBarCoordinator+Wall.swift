import VitrineFlow
import VitrineRx

extension TabBarCoordinator {
    /// Keeps the title and the tabs in step with the configuration, with `extras` at the end.
    func follow(_ wall: Wall, adding extras: [Tab] = []) -> any Disposable {
        Observable.combineLatest(wall.outline, wall.pushedBoard.isEmpty).subscribe(onNext: { outline, nothingIsPushed in
            var tabs = outline.boards.map { Tab($0) }
            let index = outline.repositories?.position.map { min($0 - 1, tabs.count) } ?? tabs.count
            tabs.insert(Tab(repositoriesOf: wall), at: index)
            tabs.append(Tab(wall.pushedBoard.board, isListed: !nothingIsPushed || outline.boards.isEmpty))
            self.title = outline.title
            self.tabs = tabs + extras
        })
    }
}

extension Tab {
    /// A tab of the app's own. Its id is its route's name, unless a board has taken that.
    init(_ title: String, at route: Route, of wall: Wall, coordinator: @escaping () -> Coordinator<Never>) {
        let name = route.path.joined()
        let isTaken = wall.outline.value.boards.contains { $0.id == name }
        self.init(id: isTaken ? route.description : name, title: title, route: route, coordinator: coordinator)
    }

    fileprivate init(_ board: Board, isListed: Bool = true) {
        self.init(id: board.id, title: board.title.value, route: board.route) { BoardCoordinator(board) }
        self.isListed = isListed
    }

    /// Its routes work even when the configuration does not list it.
    fileprivate init(repositoriesOf wall: Wall) {
        let (github, settings) = (wall.services.github, wall.outline.value.repositories)
        self.init("Repositories", at: RepositoriesCoordinator.route, of: wall) {
            RepositoriesCoordinator(github: github, language: settings?.language ?? .swift)
        }
        isListed = settings != nil
    }
}
