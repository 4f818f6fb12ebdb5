import VitrineAlerts
import VitrineFlow
import VitrineRx

/// Asks what to silence, for how long and why. Its result says what that covers.
final class SilenceCoordinator: Coordinator<String> {
    private let alert: Alert?
    private let viewModel: SilenceViewModel

    init(for alert: Alert?, admin: AlertAdmin) {
        (self.alert, viewModel) = (alert, SilenceViewModel(admin: admin))
    }

    override func start() -> Observable<String> {
        let scene = Scene(kind: "silenceForm")
        let output = viewModel.transform(input: .init(submit: scene.input("submit") { $0 }))
        let cancel = scene.input("cancel")
        scene.output("widget", constant: alert?.subject.widget)
        scene.output("row", constant: alert?.subject.row)
        scene.output("alertMessage", output.alertMessage)
        navigator.modal(scene)
        return output.receipt.asObservable().take(until: cancel.asObservable())
    }
}
