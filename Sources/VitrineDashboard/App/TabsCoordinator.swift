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
        tabBar.follow(wall, adding: visit.rights.allow(.administer) ? [displaysTab] : []).disposed(by: disposeBag)
        coordinate(to: tabBar).subscribe().disposed(by: disposeBag)
        showAccount()
        showTakeovers()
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

    private func showTakeovers() {
        app.takeovers.isActive.filter { $0 }.flatMapLatest { [self] _ in
            let banner = TakeoverCoordinator(
                app.takeovers, style: .banner, mayAcknowledge: visit.rights.allow(.administer))
            return coordinate(to: banner, in: "banner", of: tabBar.scene)
        }.subscribe().disposed(by: disposeBag)
    }

    private var displaysTab: Tab {
        Tab("Displays", at: DisplaysCoordinator.route, of: wall) { [app] in
            DisplaysCoordinator(displays: app.displays, wall: app.wall)
        }
    }
}
