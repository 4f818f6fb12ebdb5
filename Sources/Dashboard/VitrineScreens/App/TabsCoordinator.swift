import VitrineAccess
import VitrineActions
import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineSupport

/// A tab bar with a tab for each board, kept in step with the configuration.
final class TabsCoordinator: Coordinator<Never> {
    private let app: App
    private let visit: Visit
    private let lease: Lease<SharedScenes>
    private var scenes: SharedScenes { lease.value }
    private let tabBar = TabBarCoordinator(title: "", tabs: [])

    init(app: App, scenes: Lease<SharedScenes>, visit: Visit) { (self.app, lease, self.visit) = (app, scenes, visit) }

    deinit {
        scenes.tabListViewers.noteDeparture()
        scenes.takeoverViewers.noteDeparture()
    }

    override func start() -> Observable<Never> {
        scenes.tabListViewers.add(self)
        adopt(tabBar)
        showAccount()
        scenes.takeoverViewers.add(self)
        if visit.rights.isAdmin { showConfigurationErrors() }
        return .never()
    }

    override func navigate(to route: Route) -> Bool { tabBar.navigate(to: route) }

    func show(_ list: TabList) {
        tabBar.title = list.title
        let alerts = [list.alertsTitle.map(alertsTab)].compactMap(\.self)
        let others = ownTabs + alerts + (visit.rights.isAdmin ? adminTabs : [])
        tabBar.tabs = others.isEmpty ? list.tabs : list.tabs + others
    }

    /// It ends by itself, with the last takeover.
    func showTakeoverBanner() {
        let banner = TakeoverCoordinator(
            scenes.takeovers, style: .banner, admin: app.alertAdmin(for: visit))
        adopt(banner, in: "banner", of: tabBar.scene)
    }

    private func showConfigurationErrors() {
        let errors = app.configurationErrors
        errors.map(\.isEmpty).distinctUntilChanged().skip(while: { $0 }).subscribe(with: self) { tabs, areNone in
            let scene = areNone ? nil : Scene(kind: "configurationErrors")
            scene?.output("errors", errors.asDriver())
            tabs.navigator.embed(scene, in: "notice", of: tabs.tabBar.scene)
        }
        .disposed(by: disposeBag)
    }

    private func showAccount() {
        guard case .user(let person) = visit.rights.holder else {
            navigator.embed(app.signInOffer, in: "account", of: tabBar.scene)
            return
        }
        let account = AccountCoordinator(person, visit: visit, shares: app.shares)
        adopt(account, in: "account", of: tabBar.scene)
    }

    private func alertsTab(title: String) -> Tab {
        Tab(title, icon: "bell", at: .alerts, of: scenes.wall) { [app, scenes, visit] in
            AlertsCoordinator(
                list: scenes.alertList, alerting: app.alerting, wall: scenes.wall, admin: app.alertAdmin(for: visit))
        }
    }

    /// Those of the program's own that this visitor may see.
    private var ownTabs: [Tab] {
        app.ownTabs.filter { $0.admits(visit.rights) }.map { tab in
            Tab(tab.title, at: Destination(tab.route), of: scenes.wall) { [app, visit, wall = scenes.wall] in
                tab.makeCoordinator(TabContext(rights: visit.rights, wall: wall, client: app.client))
            }
        }
    }

    private var adminTabs: [Tab] {
        [
            Tab("Displays", icon: "screen", at: .displays, of: scenes.wall) { [app, visit] in
                DisplaysCoordinator(displays: app.displays, wall: app.wall, admin: visit.author)
            },
            Tab("Audit", icon: "list", at: .audit, of: scenes.wall) { [app, wall = scenes.wall] in
                AuditCoordinator(log: app.gate.audit, wall: wall)
            },
        ]
    }
}

/// Nothing above a kiosk or an embed is one, so neither has buttons, whoever has opened it.
extension TabsCoordinator: ActionHost {
    var actingVisit: Visit? { visit.rights.allow(.act) ? visit : nil }
}
