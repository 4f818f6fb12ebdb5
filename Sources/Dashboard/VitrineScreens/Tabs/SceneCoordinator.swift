import VitrineFlow
import VitrineRx

/// Shows one scene as its root, for a tab that has no other.
public final class SceneCoordinator: Coordinator<Never> {
    private let scene: Scene

    /// Takes a scene whose Inputs and Outputs are bound.
    public init(_ scene: Scene) { self.scene = scene }

    /// Presents the scene.
    public override func start() -> Observable<Never> {
        navigator.root(scene)
        return .never()
    }
}
