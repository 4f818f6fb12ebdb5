import VitrineAccess
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineWidgets

/// The dialog in which an admin makes and revokes share links.
final class ShareCoordinator: Coordinator<Void> {
    private let board: String?
    private let choice: BoardChoice
    private let shares: Shares
    private let admin: Author

    /// `board` is the one to offer first, with the `choice` that the admin has on it.
    init(board: String?, choice: BoardChoice, shares: Shares, admin: Author) {
        (self.board, self.choice) = (board, choice)
        (self.shares, self.admin) = (shares, admin)
    }

    override func start() -> Observable<Void> {
        let scene = Scene(kind: "share")
        let input = ShareViewModel.Input(
            create: scene.input("create") { [shares] json in Result { try shares.order(from: json) } },
            revoke: scene.input("revoke", as: String.self))
        let output = ShareViewModel(shares: shares, admin: admin).transform(input: input)
        let close = scene.input("close")
        scene.output("title", constant: "Share")
        scene.output("board", constant: board)
        scene.output("choice", constant: choice.query)
        scene.output("boards", output.boards.map { $0.map(\.json) })
        scene.output("links", output.links.map { $0.map { JSON.object($0.json) } })
        scene.output("alertMessage", output.alertMessage)
        scene.effect("created", output.created.map(\.json))
        navigator.modal(scene)
        return close.asObservable()
    }
}
