import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// The Audit tab.
final class AuditCoordinator: Coordinator<Never> {
    private let viewModel: AuditViewModel

    init(log: AuditLog, wall: VisibleWall) { viewModel = AuditViewModel(log: log, wall: wall) }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "auditLog", route: Destination.audit.route)
        let output = viewModel.transform(
            input: .init(isVisible: scene.isVisible, filter: scene.input("filter", as: String.self)))
        scene.output("title", constant: "Audit")
        scene.output("timezone", output.timezone)
        scene.output("filter", output.filter)
        scene.output("entries", output.entries)
        scene.output("isCut", output.isCut)
        navigator.root(scene)
        return .never()
    }
}
