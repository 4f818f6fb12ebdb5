import VitrineAccess
import VitrineFlow
import VitrineRx

/// Shows a code until an admin enters it. The session then earns a display's rights, and its parent moves on.
final class PairingCoordinator: Coordinator<Never> {
    private let desk: PairingDesk
    private let visit: Visit

    init(desk: PairingDesk, visit: Visit) {
        self.desk = desk
        self.visit = visit
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "pairing", route: "/kiosk")
        let codes = desk.codes { [visit] id in visit.earn(.display(id: id)) }
        scene.output("code", codes.asDriver(onErrorDriveWith: .empty()))
        navigator.root(scene)
        return .never()
    }
}
