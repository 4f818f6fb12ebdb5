import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineRx

/// The Alerts tab: the list that all viewers share, and for an admin the means to acknowledge and to silence.
final class AlertsCoordinator: Coordinator<Never> {
    private let list: Scene
    private let alerting: Alerting
    private let admin: String?

    /// `admin` is the name of the viewer, if that is one.
    init(list: Scene, alerting: Alerting, admin: String?) {
        (self.list, self.alerting, self.admin) = (list, alerting, admin)
    }

    override func start() -> Observable<Never> {
        navigator.root(admin.map(controls) ?? list)
        return .never()
    }

    private func controls(for person: String) -> Scene {
        let scene = Scene(extending: list)
        let output = AlertControlsViewModel(alerting: alerting, person: person).transform(
            input: .init(
                acknowledge: scene.input("acknowledge", as: String.self), acknowledgeAll: scene.input("acknowledgeAll"),
                endSilence: scene.input("endSilence", as: String.self)))
        scene.output("silences", output.silences.map { $0.map(\.json) })
        output.toast.emit(onNext: navigator.toast).disposed(by: disposeBag)

        // With an alert's id, the form starts from that alert.
        scene.input("silence") { $0.string }.asObservable().flatMapFirst { [self] id in
            let alert = alerting.alerts.open.first { $0.alert.id == id }?.alert
            return coordinate(to: SilenceCoordinator(for: alert, alerting: alerting, person: person))
        }
        .subscribe(onNext: navigator.toast).disposed(by: disposeBag)
        return scene
    }
}
