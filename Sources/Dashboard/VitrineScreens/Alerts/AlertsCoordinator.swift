import VitrineActions
import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineWidgets

/// The Alerts tab: the list that all viewers share, with the means to run an alert's actions, and for an admin to
/// acknowledge and to silence.
final class AlertsCoordinator: Coordinator<Never> {
    private let list: Scene
    private let alerting: Alerting
    private let wall: VisibleWall
    private let admin: AlertAdmin?

    /// `admin` is the viewer, if that is one.
    init(list: Scene, alerting: Alerting, wall: VisibleWall, admin: AlertAdmin?) {
        (self.list, self.alerting, self.wall, self.admin) = (list, alerting, wall, admin)
    }

    override func start() -> Observable<Never> {
        let scene = offering(wall.services.actions, on: admin.map(controls) ?? list) { [alerting, wall] action, input in
            let alert = alerting.alerts.open.map(\.alert).first { $0.id == input["alert"]?.string && wall.shows($0) }
            guard let alert, let widget = wall.widget(alert.subject.widget) else {
                throw HTTPError(409, "That alert is no longer open, or its widget has gone.")
            }
            return try widget.order(action, for: alert.subject.row.map(RowName.finding))
        }
        navigator.root(scene)
        return .never()
    }

    private func controls(for admin: AlertAdmin) -> Scene {
        let scene = Scene(extending: list)
        let output = AlertControlsViewModel(admin: admin).transform(
            input: .init(
                acknowledge: scene.input("acknowledge", as: String.self), acknowledgeAll: scene.input("acknowledgeAll"),
                endSilence: scene.input("endSilence", as: String.self)))
        scene.output("silences", output.silences.map { $0.map(\.json) })
        output.toast.emit(onNext: navigator.toast).disposed(by: disposeBag)

        // With an alert's id, the form starts from that alert.
        scene.input("silence") { $0.string }.asObservable().flatMapFirst { [self] id in
            let alert = alerting.alerts.open.first { $0.alert.id == id }?.alert
            return coordinate(to: SilenceCoordinator(for: alert, admin: admin))
        }
        .subscribe(onNext: navigator.toast).disposed(by: disposeBag)
        return scene
    }
}
