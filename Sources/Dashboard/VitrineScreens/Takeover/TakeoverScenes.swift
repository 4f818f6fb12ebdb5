import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineRx

/// The scenes that show takeovers. Every viewer gets one at once, so all who see the same share it.
final class TakeoverScenes {
    struct Shared {
        let scene: Scene
        /// Whether it has anything to show. It replays.
        let isActive: Observable<Bool>

        fileprivate init(kind: String, id: String, showing takeovers: Observable<[TakeoverAlert]>) {
            scene = Scene(kind: kind, id: id)
            scene.isDismissible = false
            let output = TakeoverViewModel(takeovers: takeovers).transform(input: ())
            scene.output("text", output.text)
            scene.output("alerts", output.alerts)
            isActive = takeovers.map { !$0.isEmpty }.distinctUntilChanged().share(replay: 1)
        }
    }

    let banner: Shared

    private let alerts: Observable<[TakeoverAlert]>
    private var covers: [String: Shared] = [:]

    init(_ takeovers: Takeovers, on wall: VisibleWall) {
        alerts = Observable.combineLatest(takeovers.alerts, wall.outlines) { all, _ in all.filter(wall.shows) }
        banner = Shared(kind: "takeoverBanner", id: "takeover-banner", showing: alerts.distinctUntilChanged())
    }

    /// For the kiosks on that playlist.
    func cover(of playlist: String) -> Shared {
        let cover =
            covers[playlist]
            ?? Shared(
                kind: "takeover", id: "takeover:\(playlist)",
                showing: alerts.map { $0.filter { $0.covers(playlist) } }.distinctUntilChanged())
        covers[playlist] = cover
        return cover
    }
}
