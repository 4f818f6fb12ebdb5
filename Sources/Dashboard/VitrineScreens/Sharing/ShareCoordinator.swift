import VitrineFlow
import VitrineJSON
import VitrineRx

/// The dialog in which an admin makes and revokes share links.
final class ShareCoordinator: Coordinator<Void> {
    private let board: String?
    private let shares: Shares

    /// `board` is the one to offer first.
    init(board: String?, shares: Shares) {
        self.board = board
        self.shares = shares
    }

    override func start() -> Observable<Void> {
        let scene = Scene(kind: "share")
        let input = ShareViewModel.Input(
            create: scene.input("create") { [shares] json in Result { try shares.order(from: json) } },
            revoke: scene.input("revoke", as: String.self))
        let output = ShareViewModel(shares: shares).transform(input: input)
        let close = scene.input("close")
        scene.output("title", constant: "Share")
        scene.output("board", constant: board)
        scene.output("boards", output.boards.map { $0.map(\.json) })
        scene.output("links", output.links.map { $0.map { JSON.object($0.json) } })
        scene.output("alertMessage", output.alertMessage)
        scene.effect("created", output.created.map(\.json))
        navigator.modal(scene)
        return close.asObservable()
    }
}
