import VitrineFlow
import VitrineRx

/// Shows the current takeovers as one scene: a modal on a kiosk, a banner in a browser. It ends when none is left.
final class TakeoverCoordinator: Coordinator<Never> {
    enum Style {
        case modal(playlist: String)
        case banner
    }

    private let scenes: TakeoverScenes
    private let style: Style
    private let admin: AlertAdmin?

    /// `admin` is the viewer, if that is one.
    init(_ scenes: TakeoverScenes, style: Style, admin: AlertAdmin?) {
        (self.scenes, self.style, self.admin) = (scenes, style, admin)
    }

    override func start() -> Observable<Never> {
        let shared = if case .modal(let playlist) = style { scenes.cover(of: playlist) } else { scenes.banner }
        let scene = admin.map { acknowledgeable(shared.scene, by: $0) } ?? shared.scene
        if case .modal = style { navigator.modal(scene) } else { navigator.root(scene, animated: true) }
        return shared.isActive.take(while: { $0 }).ignoreElements()
    }

    private func acknowledgeable(_ shared: Scene, by admin: AlertAdmin) -> Scene {
        let scene = Scene(extending: shared)
        scene.input("acknowledge", as: String.self).asObservable()
            .flatMap { admin.acknowledge(widget: $0)?.outcome ?? .empty() }
            .compactMap(\.complaint).subscribe(onNext: navigator.toast).disposed(by: disposeBag)
        return scene
    }
}
