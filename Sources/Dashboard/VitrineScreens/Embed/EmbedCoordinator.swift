import VitrineBoards
import VitrineFlow
import VitrineRx

/// Shows a board, or part of it, with nothing around it and nothing to press in its widgets.
final class EmbedCoordinator: Coordinator<Never> {
    private let embed: Embed
    private let wall: VisibleWall

    init(_ embed: Embed, wall: VisibleWall) {
        self.embed = embed
        self.wall = wall
    }

    /// Back may return to the choice that it started with.
    func show(_ embed: Embed) {
        _ = (runningChildren.first as? BoardCoordinator)?.navigate(to: Destination.embed(embed).route)
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "embed", route: Destination.embed(embed).route)
        scene.isReadOnly = true
        let output = EmbedViewModel(embed: embed, wall: wall).transform(input: ())
        scene.output("theme", constant: embed.theme?.rawValue)
        scene.output("alertMessage", output.alertMessage)
        navigator.root(scene)
        return output.board.flatMapLatest { board -> Observable<Never> in
            guard let board else { return .empty() }
            // Without a route of its own, the board leaves the address to the embed.
            let inner = Scene(extending: board.scene)
            inner.route = nil
            let child = BoardCoordinator(board, in: inner, for: self.embed)
            return self.coordinate(to: child, in: "board", of: scene)
        }
    }
}
