import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineWidgets

/// What a tab bar shows of the configuration.
package struct TabList {
    package let title: String
    let tabs: [Tab]
    /// The title of the Alerts tab. Nil if it is not listed.
    let alertsTitle: String?
}

extension VisibleWall {
    /// Replays the current list.
    func tabLists(gitHub: GitHub, alerting: Alerting) -> Observable<TabList> {
        Observable.combineLatest(outlines, pushedBoard.isEmpty, alertsTitles(of: alerting)) {
            [self] outline, nothingIsPushed, alertsTitle in
            var tabs = outline.boards.map { Tab($0) }
            let index = outline.repositories?.position.map { min($0 - 1, tabs.count) } ?? tabs.count
            tabs.insert(Tab(repositoriesOf: self, on: gitHub), at: index)
            tabs.append(Tab(pushedBoard.board, isListed: !nothingIsPushed || outline.boards.isEmpty))
            return TabList(title: outline.title, tabs: tabs, alertsTitle: alertsTitle)
        }
    }

    /// That alerts are not getting out must show on every page, since nobody is told to look.
    private func alertsTitles(of alerting: Alerting) -> Observable<String?> {
        Observable.combineLatest(alerting.isInUse, alerting.outbox.changes.startWith(())) { isInUse, _ in
            !isInUse ? nil : notifiers(of: alerting) { $0.failure != nil }.isEmpty ? "Alerts" : "Alerts: not sent"
        }
        .distinctUntilChanged()
    }
}

extension TabBarCoordinator {
    /// Keeps the title and the tabs in step with the configuration.
    package func follow(_ lists: Observable<TabList>, adding others: [Tab] = []) -> any Disposable {
        lists.subscribe(onNext: { (self.title, self.tabs) = ($0.title, $0.tabs + others) })
    }
}

extension Tab {
    /// A tab of the app's own. Its id is its route's name, unless a board has taken that.
    init(
        _ title: String, icon: String? = nil, at destination: Destination, of wall: VisibleWall,
        coordinator: @escaping () -> Coordinator<Never>
    ) {
        let route = destination.route
        let name = route.path.joined()
        let isTaken = wall.outline.boards.contains { $0.id == name }
        self.init(id: isTaken ? route.description : name, title: title, route: route, coordinator: coordinator)
        // It has an icon only among others that have.
        if wall.outline.boards.contains(where: { $0.icon != nil }) {
            note("icon", icon.flatMap(Icon.init(named:))?.json)
        }
    }

    fileprivate init(_ board: Board, isListed: Bool = true) {
        self.init(id: board.id, title: board.title.value, route: board.route) { BoardCoordinator(board) }
        self.isListed = isListed
        note("icon", board.icon?.json)
        note("group", board.group.map(JSON.string))
    }

    /// Its routes work even when the configuration does not list it.
    fileprivate init(repositoriesOf wall: VisibleWall, on github: GitHub) {
        let settings = wall.outline.repositories
        self.init("Repositories", icon: "git", at: .repositories(nil), of: wall) {
            RepositoriesCoordinator(github: github, language: settings?.language ?? .swift)
        }
        isListed = settings != nil
    }
}
