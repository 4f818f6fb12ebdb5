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
        outline.boards.map { Tab($0) } + [Tab(wall.pushedBoard.board, isListed: listingPushed)]
    }
}

extension Tab {
    fileprivate init(_ board: Board, isListed: Bool = true) {
        self.init(id: board.id, title: board.title.value, route: board.route) { BoardCoordinator(board) }
        self.isListed = isListed
    }
}
