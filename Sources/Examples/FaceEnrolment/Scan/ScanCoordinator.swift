import VitrineFlow
import VitrineRx

/// Scans a face and has it named. Going back from the name scans again.
final class ScanCoordinator: Coordinator<Enrolment> {
    static let route: Route = "/scan"

    private let viewModel: ScanViewModel

    init(_ viewModel: ScanViewModel) { self.viewModel = viewModel }

    override func start() -> Observable<Enrolment> {
        let scene = Scene(kind: "scan", route: Self.route)
        let output = viewModel.transform(
            input: .init(
                areaChanged: scene.input("changeArea", as: Area.self), cancel: scene.input("cancel"),
                isVisible: scene.isVisible))
        scene.output("area", output.area)
        scene.effect("toast", output.toast)
        navigator.push(scene)
        return output.scannedFace.asObservable()
            .flatMapFirst { self.coordinate(to: NameCoordinator($0)) }
            .take(until: output.cancelled.asObservable())
    }
}
