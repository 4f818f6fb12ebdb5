import VitrineAccess
import VitrineBoards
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

    deinit {
        app.tabListViewers.noteDeparture()
        app.takeoverViewers.noteDeparture()
    }

    override func start() -> Observable<Never> {
        app.tabListViewers.add(self)
        adopt(tabBar)
        showAccount()
        app.takeoverViewers.add(self)
        return .never()
    }

    override func navigate(to route: Route) -> Bool { tabBar.navigate(to: route) }

    func show(_ list: TabList) {
        tabBar.title = list.title
        let own = [list.alertsTitle.map(alertsTab), admin == nil ? nil : displaysTab].compactMap(\.self)
        tabBar.tabs = own.isEmpty ? list.tabs : list.tabs + own
    }

    /// It ends by itself, with the last takeover.
    func showTakeoverBanner() {
        let banner = TakeoverCoordinator(
            app.takeoverScenes, style: .banner, admin: admin)
        adopt(banner, in: "banner", of: tabBar.scene)
    }

    private func showAccount() {
        guard case .user(let name, let role) = visit.rights.holder else {
            navigator.embed(app.signInOffer, in: "account", of: tabBar.scene)
            return
        }
        let account = AccountCoordinator(name: name, role: role, visit: visit, shares: app.shares)
        adopt(account, in: "account", of: tabBar.scene)
    }

    private var admin: String? { visit.rights.adminName }

    private func alertsTab(title: String) -> Tab {
        Tab(title, at: .alerts, of: wall) { [app, admin] in
            AlertsCoordinator(list: app.alertList, alerting: app.alerting, admin: admin)
        }
    }

    private var displaysTab: Tab {
        Tab("Displays", at: .displays, of: wall) { [app] in
            DisplaysCoordinator(displays: app.displays, wall: app.wall)
        }
    }
}
