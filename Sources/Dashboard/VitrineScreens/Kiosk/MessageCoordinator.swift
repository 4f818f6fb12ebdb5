import VitrineFlow
import VitrineRx

/// Shows an admin's message over a kiosk, until its parent ends it.
final class MessageCoordinator: Coordinator<Never> {
    private let text: String

    init(_ text: String) { self.text = text }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "message")
        scene.isDismissible = false
        scene.output("text", constant: text)
        navigator.modal(scene)
        return .never()
    }
}
