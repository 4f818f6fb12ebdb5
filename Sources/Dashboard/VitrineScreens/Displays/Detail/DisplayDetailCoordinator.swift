import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// Pushes one display's mirror and controls. It ends when that is popped, or when the display is revoked.
final class DisplayDetailCoordinator: Coordinator<Never> {
    private let display: Display
    private let displays: Displays
    private let wall: Wall
    private let admin: Author
    private let toast: (String) -> Void
    private let scene: Scene

    /// Toasts go through the parent, which is still there once a revocation has ended this screen.
    init(_ display: Display, displays: Displays, wall: Wall, admin: Author, toast: @escaping (String) -> Void) {
        (self.display, self.displays, self.wall, self.admin, self.toast) = (display, displays, wall, admin, toast)
        scene = Scene(kind: "displayDetail", route: Destination.display(display.id).route)
    }

    override func start() -> Observable<Never> {
        let controls = DisplayControlsViewModel(
            target: .display(id: display.id), displays: displays, wall: wall, admin: admin)
        let controlsInput = input(for: controls, from: scene)
        let output = DisplayDetailViewModel(display: display, displays: displays, admin: admin).transform(
            input: .init(isVisible: scene.isVisible, makeStartURL: scene.input("makeStartURL")))
        scene.output("title", output.title)
        scene.bind(controls.transform(input: controlsInput), toast: toast)
        scene.output("display", output.report.map(\.json))
        scene.effect("startRoute", output.startRoute.map(\.description))
        output.toast.emit(onNext: toast).disposed(by: scene.disposeBag)
        navigator.push(scene)
        return displays.follow(display.id).ignoreElements()
    }
}
