import VitrineAlerts
import VitrineFlow
import VitrineRx

/// Shows every current takeover as one scene: a modal on a kiosk, a banner in a browser. It ends when none is left.
final class TakeoverCoordinator: Coordinator<Never> {
    enum Style { case modal, banner }

    private let takeovers: Takeovers
    private let style: Style
    private let mayAcknowledge: Bool

    init(_ takeovers: Takeovers, style: Style, mayAcknowledge: Bool) {
        self.takeovers = takeovers
        self.style = style
        self.mayAcknowledge = mayAcknowledge
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: style == .modal ? "takeover" : "takeoverBanner")
        scene.isDismissible = false
        let output = TakeoverViewModel(takeovers: takeovers).transform(
            input: .init(acknowledge: mayAcknowledge ? scene.input("acknowledge", as: String.self) : .empty()))
        scene.output("text", output.text)
        scene.output("alerts", output.alerts)
        // Every viewer gets this screen at once, and most are spared the subscription.
        if mayAcknowledge { output.toast.emit(onNext: navigator.toast).disposed(by: disposeBag) }
        if style == .modal { navigator.modal(scene) } else { navigator.root(scene, animated: true) }
        return output.end
    }
}

extension Takeovers {
    var isActive: Observable<Bool> { alerts.map { !$0.isEmpty }.distinctUntilChanged() }
}
