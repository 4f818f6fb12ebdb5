import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx

/// Asks for a screen's code, a name and a playlist. Its result is the new display.
final class PairDisplayCoordinator: Coordinator<Display> {
    /// From a QR code.
    private let code: String?
    private let displays: Displays
    private let wall: Wall
    private let admin: Author

    init(code: String?, displays: Displays, wall: Wall, admin: Author) {
        (self.code, self.displays, self.wall, self.admin) = (code, displays, wall, admin)
    }

    override func start() -> Observable<Display> {
        let scene = Scene(kind: "pairDisplay")
        let output = PairDisplayViewModel(displays: displays, wall: wall, admin: admin).transform(
            input: .init(submit: scene.input("submit", reading: Self.form)))
        let cancel = scene.input("cancel")
        scene.output("alertMessage", output.alertMessage)
        scene.output("playlists", output.playlists)
        scene.output("code", constant: code)
        navigator.modal(scene)
        return output.paired.asObservable().take(until: cancel.asObservable())
    }

    /// The page always sends a code, so a value without one is refused outright.
    private static func form(from value: JSON) throws -> Result<DisplayForm, any Error> {
        guard value["code"]?.string != nil else { throw WrongValue(expected: #"{"code", "name", "playlist"}"#) }
        return Result { try DisplayForm(value) }
    }
}
