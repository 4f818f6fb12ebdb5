import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// Shows a code until an admin enters it. The session then earns a display's rights, and its parent moves on.
final class PairingCoordinator: Coordinator<Never> {
    private let pairingCodes: PairingCodes
    private let visit: Visit

    init(pairingCodes: PairingCodes, visit: Visit) {
        self.pairingCodes = pairingCodes
        self.visit = visit
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "pairing", route: Destination.kiosk.route)
        let viewModel = PairingViewModel(pairingCodes: pairingCodes) { [visit] id in visit.earn(.display(id: id)) }
        scene.output("code", viewModel.transform(input: ()).code)
        navigator.root(scene)
        return .never()
    }
}
