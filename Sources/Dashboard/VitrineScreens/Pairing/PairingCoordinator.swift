import VitrineAccess
import VitrineBoards
import VitrineClient
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport

/// Shows a code until an admin enters it. The session then earns a display's rights, and its parent moves on.
final class PairingCoordinator: Coordinator<Never> {
    private let pairingCodes: PairingCodes
    private let publicURL: String?
    private let visit: Visit

    init(pairingCodes: PairingCodes, publicURL: String?, visit: Visit) {
        (self.pairingCodes, self.publicURL, self.visit) = (pairingCodes, publicURL, visit)
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "pairing", route: Destination.kiosk.route)
        let output = PairingViewModel(pairingCodes: pairingCodes, publicURL: publicURL) { [visit] id in
            visit.earn(.display(id: id))
        }
        .transform(input: .init(locate: scene.input("locate", reading: Self.address)))
        scene.output("code", output.code)
        scene.output("form", output.form)
        navigator.root(scene)
        return .never()
    }

    private static func address(from json: JSON) throws -> String {
        guard let text = json.string, text.utf8.count <= 300, WebURL(text) != nil else {
            throw WrongValue(expected: "the wall's address")
        }
        return text.withoutFinalSlash
    }
}
