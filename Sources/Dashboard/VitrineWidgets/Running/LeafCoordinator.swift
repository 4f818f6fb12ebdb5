import VitrineFlow
import VitrineRx

/// Pushes one screen that leads nowhere further, and ends when it is popped.
package final class LeafCoordinator: Coordinator<Never> {
    private let scene: Scene

    package var route: Route? { scene.route }

    package init(_ scene: Scene, route: Route) {
        self.scene = scene
        scene.route = route
    }

    package override func start() -> Observable<Never> {
        navigator.push(scene)
        return .never()
    }
}
