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
        let alerts = takeovers.alerts.asDriver().filter { !$0.isEmpty }
        scene.output("text", alerts.map { $0.map(\.sentence).joined(separator: "\n") })
        scene.output("alerts", alerts)
        if mayAcknowledge {
            scene.input("acknowledge", as: String.self).asObservable()
                .flatMap { [takeovers] in takeovers.acknowledge($0)?.asObservable().materialize() ?? .empty() }
                .compactMap(\.error)
                .subscribe(onNext: { self.navigator.toast("\($0)") }).disposed(by: disposeBag)
        }
        if style == .modal { navigator.modal(scene) } else { navigator.root(scene, animated: true) }
        return takeovers.alerts.take(while: { !$0.isEmpty }).ignoreElements()
    }
}

extension Takeovers {
    var isActive: Observable<Bool> { alerts.map { !$0.isEmpty }.distinctUntilChanged() }
}
