import VitrineFlow
import VitrineRx

/// Pushes one repository's screen, and ends when that is popped.
final class RepositoryDetailCoordinator: Coordinator<Never> {
    let route: Route
    private let viewModel: RepositoryDetailViewModel

    init(_ viewModel: RepositoryDetailViewModel, route: Route) {
        self.viewModel = viewModel
        self.route = route
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "repositoryDetail", route: route)
        let output = viewModel.transform(input: .init(isVisible: scene.isVisible, reload: scene.input("reload")))
        scene.output("title", output.title)
        scene.output("repository", output.repository)
        scene.output("isLoading", output.isLoading)
        scene.output("alertMessage", output.alertMessage)
        scene.output("isSample", output.isSample)
        navigator.push(scene)
        return .never()
    }
}
