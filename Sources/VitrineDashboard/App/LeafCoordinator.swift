import VitrineFlow
import VitrineRx

/// Pushes one screen that leads nowhere further, and ends when it is popped.
final class LeafCoordinator: Coordinator<Never> {
    let route: Route
    private let scene: Scene

    init(_ scene: Scene, route: Route) {
        self.scene = scene
        self.route = route
        scene.route = route
    }

    override func start() -> Observable<Never> {
        navigator.push(scene)
        return .never()
    }
}
