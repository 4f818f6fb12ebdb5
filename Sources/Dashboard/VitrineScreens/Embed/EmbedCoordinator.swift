import VitrineBoards
import VitrineFlow
import VitrineRx

/// Shows a board, or part of it, with nothing around it and nothing to press.
final class EmbedCoordinator: Coordinator<Never> {
    private let embed: Embed
    private let wall: Wall

    init(_ embed: Embed, wall: Wall) {
        self.embed = embed
        self.wall = wall
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "embed", route: Destination.embed(embed).route)
        scene.isReadOnly = true
        let board = wall.outline.map { [wall, embed] _ in wall.boards.first { $0.id == embed.scope.board } }
            .distinctUntilChanged { $0 === $1 }
        let advice = board.flatMapLatest { [embed] in Self.advice(on: embed, of: $0) }
        scene.output("theme", constant: embed.theme?.rawValue)
        scene.output("alertMessage", advice.asDriver(onErrorDriveWith: .empty()))
        navigator.root(scene)
        return board.flatMapLatest { board -> Observable<Never> in
            guard let board else { return .empty() }
            // Without a route of its own, the board leaves the address to the embed.
            let inner = Scene(extending: board.scene)
            inner.route = nil
            let child = BoardCoordinator(board, in: inner, only: self.embed.scope.widgets)
            return self.coordinate(to: child, in: "board", of: scene)
        }
    }

    /// Says why the frame is empty, if it is.
    private static func advice(on embed: Embed, of board: Board?) -> Observable<String?> {
        guard let board else { return .just("There is no such board.") }
        guard let wanted = embed.scope.widgets else { return .just(nil) }
        return board.widgets.map { $0.contains { wanted.contains($0.id) } ? nil : "The board has no such widget." }
    }
}
