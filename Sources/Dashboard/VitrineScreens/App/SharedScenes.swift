import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineSources
import VitrineSupport

/// What the sessions with one clearance share, beyond the boards and widgets that all who see them do.
final class SharedScenes {
    let wall: VisibleWall
    let tabLists: Observable<TabList>
    let takeovers: TakeoverScenes
    /// The scene of the Alerts tab.
    private(set) lazy var alertList = Scene.alertList(of: alerting, on: wall)
    let tabListViewers: WeakObservers<TabsCoordinator, TabList>
    let takeoverViewers: WeakObservers<TabsCoordinator, Bool>

    private let alerting: Alerting

    init(wall: VisibleWall, alerting: Alerting, gitHub: GitHub) {
        (self.wall, self.alerting) = (wall, alerting)
        tabLists = wall.tabLists(gitHub: gitHub, alerting: alerting)
        takeovers = TakeoverScenes(alerting.takeovers, on: wall)
        tabListViewers = WeakObservers(of: tabLists) { $0.show($1) }
        takeoverViewers = WeakObservers(of: takeovers.banner.isActive) { viewer, isActive in
            if isActive { viewer.showTakeoverBanner() }
        }
    }
}
