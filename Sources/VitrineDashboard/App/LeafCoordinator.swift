import VitrineFlow
import VitrineRx

/// Pushes one screen that leads nowhere further, and ends when it is popped.
final class LeafCoordinator: Coordinator<Never> {
    private let scene: Scene

    var route: Route? { scene.route }

    init(_ scene: Scene, route: Route) {
        self.scene = scene
        scene.route = route
    }

    override func start() -> Observable<Never> {
        navigator.push(scene)
        return .never()
    }
}
