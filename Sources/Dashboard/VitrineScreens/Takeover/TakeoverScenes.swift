import VitrineAlerts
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

    let alerting: Alerting
    let banner: Shared
    private var covers: [String: Shared] = [:]

    init(_ alerting: Alerting) {
        self.alerting = alerting
        banner = Shared(
            kind: "takeoverBanner", id: "takeover-banner", showing: alerting.takeovers.alerts.asObservable())
    }

    /// For the kiosks on that playlist.
    func cover(of playlist: String) -> Shared {
        let cover =
            covers[playlist]
            ?? Shared(kind: "takeover", id: "takeover:\(playlist)", showing: alerting.takeovers.alerts(on: playlist))
        covers[playlist] = cover
        return cover
    }
}
