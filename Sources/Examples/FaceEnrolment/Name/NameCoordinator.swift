import VitrineFlow
import VitrineRx
import VitrineViews

/// Pushes the "name this face" screen.
final class NameCoordinator: Coordinator<Enrolment> {
    static let route: Route = "/scan/name"

    private let viewModel: NameViewModel

    init(_ viewModel: NameViewModel) { self.viewModel = viewModel }

    override func start() -> Observable<Enrolment> {
        let scene = Scene(route: Self.route)
        let output = scene.show(viewModel, input: .init(name: .fromView, save: .fromView)) { NameView() }
        navigator.push(scene)
        return output.enrolment.asObservable()
    }
}
