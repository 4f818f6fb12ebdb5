import VitrineFlow
import VitrineRx

/// Pushes the "name this face" screen.
final class NameCoordinator: Coordinator<Enrolment> {
    static let route: Route = "/scan/name"

    private let viewModel: NameViewModel

    init(_ viewModel: NameViewModel) { self.viewModel = viewModel }

    override func start() -> Observable<Enrolment> {
        let scene = Scene(kind: "name", route: Self.route)
        let output = viewModel.transform(input: .init(save: scene.input("save", as: String.self)))
        scene.output("face", constant: viewModel.face)
        scene.output("problem", output.problem)
        navigator.push(scene)
        return output.enrolment.asObservable()
    }
}
