import VitrineAlerts
import VitrineFlow
import VitrineRx

/// Shows every current takeover as one scene: a modal on a kiosk, a banner in a browser. It ends when none is left.
final class TakeoverCoordinator: Coordinator<Never> {
    enum Style { case modal, banner }

    private let viewModel: TakeoverViewModel
    private let style: Style
    private var mayAcknowledge: Bool { viewModel.admin != nil }

    /// `admin` is the name of the viewer, if that is one.
    init(_ alerts: Observable<[TakeoverAlert]>, of alerting: Alerting, style: Style, admin: String?) {
        (viewModel, self.style) = (TakeoverViewModel(takeovers: alerts, alerting: alerting, admin: admin), style)
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: style == .modal ? "takeover" : "takeoverBanner")
        scene.isDismissible = false
        let output = viewModel.transform(
            input: .init(acknowledge: mayAcknowledge ? scene.input("acknowledge", as: String.self) : .empty()))
        scene.output("text", output.text)
        scene.output("alerts", output.alerts)
        // Every viewer gets this screen at once, and most are spared the subscription.
        if mayAcknowledge { output.toast.emit(onNext: navigator.toast).disposed(by: disposeBag) }
        if style == .modal { navigator.modal(scene) } else { navigator.root(scene, animated: true) }
        return output.end
    }
}

extension ObservableType where Element == [TakeoverAlert] {
    var areAny: Observable<Bool> { map { !$0.isEmpty }.distinctUntilChanged() }
}
