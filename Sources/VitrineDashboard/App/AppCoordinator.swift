import VitrineFlow
import VitrineRx

/// The root of every session: a tab bar with a tab for each board, kept in step with the configuration.
package final class AppCoordinator: Coordinator<Never> {
    private let wall: Wall

    package init(wall: Wall) { self.wall = wall }

    package override func start() -> Observable<Never> {
        let tabBar = TabBarCoordinator(title: wall.title, tabs: [])
        Observable.combineLatest(wall.outline, wall.pushedBoard.isEmpty).subscribe(onNext: { outline, nothingIsPushed in
            tabBar.title = outline.title
            tabBar.tabs = self.tabs(for: outline, listingPushed: !nothingIsPushed || outline.boards.isEmpty)
        }).disposed(by: disposeBag)
        return coordinate(to: tabBar)
    }

    private func tabs(for outline: Wall.Outline, listingPushed: Bool) -> [Tab] {
        var tabs = outline.boards.map { Tab($0) }
        let index = outline.repositories?.position.map { min($0 - 1, tabs.count) } ?? tabs.count
        tabs.insert(repositoriesTab(outline.repositories), at: index)
        return tabs + [Tab(wall.pushedBoard.board, isListed: listingPushed)]
    }

    /// Its routes work even when the configuration does not list it.
    private func repositoriesTab(_ settings: RepositoriesTab?) -> Tab {
        let (github, route) = (wall.services.github, RepositoriesCoordinator.route)
        let isIDTaken = wall.outline.value.boards.contains { $0.id == "repositories" }
        var tab = Tab(id: isIDTaken ? route.description : "repositories", title: "Repositories", route: route) {
            RepositoriesCoordinator(github: github, language: settings?.language ?? .swift)
        }
        tab.isListed = settings != nil
        return tab
    }
}

extension Tab {
    fileprivate init(_ board: Board, isListed: Bool = true) {
        self.init(id: board.id, title: board.title.value, route: board.route) { BoardCoordinator(board) }
        self.isListed = isListed
    }
}
