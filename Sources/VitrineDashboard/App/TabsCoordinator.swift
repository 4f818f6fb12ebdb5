import VitrineAccess
import VitrineFlow
import VitrineRx

/// A tab bar with a tab for each board, kept in step with the configuration.
final class TabsCoordinator: Coordinator<Never> {
    private let app: App
    private let visit: Visit
    private var wall: Wall { app.wall }
    private let tabBar = TabBarCoordinator(title: "", tabs: [])

    init(app: App, visit: Visit) {
        self.app = app
        self.visit = visit
    }

    override func start() -> Observable<Never> {
        Observable.combineLatest(wall.outline, wall.pushedBoard.isEmpty).subscribe(onNext: { outline, nothingIsPushed in
            self.tabBar.title = outline.title
            self.tabBar.tabs = self.tabs(for: outline, listingPushed: !nothingIsPushed || outline.boards.isEmpty)
        }).disposed(by: disposeBag)
        coordinate(to: tabBar).subscribe().disposed(by: disposeBag)
        showAccount()
        return .never()
    }

    override func navigate(to route: Route) -> Bool { tabBar.navigate(to: route) }

    private func showAccount() {
        guard case .user(let name, let role) = visit.rights.holder else {
            navigator.embed(app.signInOffer, in: "account", of: tabBar.scene)
            return
        }
        let account = AccountCoordinator(name: name, role: role, visit: visit, shares: app.shares)
        coordinate(to: account, in: "account", of: tabBar.scene).subscribe().disposed(by: disposeBag)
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
