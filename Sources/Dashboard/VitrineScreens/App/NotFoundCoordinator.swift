import VitrineFlow
import VitrineRx

/// Fills the window with the not-found screen.
final class NotFoundCoordinator: Coordinator<Never> {
    private let route: Route

    init(_ route: Route) { self.route = route }

    override func start() -> Observable<Never> {
        navigator.root(.notFound(route))
        return .never()
    }
}
