import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `/api/boards`, from which a script finds each widget's data.
package struct BoardRoutes {
    private let wall: Wall
    private let gate: Gate

    package init(wall: Wall, gate: Gate) { (self.wall, self.gate) = (wall, gate) }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/boards", requires: .viewing, list)
        routes.get("/api/boards/:id", requires: .viewing, board)
    }

    /// The automatic board is listed while it has widgets, as it is among the tabs.
    private func list(_: Request) -> Response {
        let boards = wall.pushedBoard.isEmpty.value ? wall.outline.value.boards : wall.boards
        return .json(.array(boards.map { ["id": .string($0.id), "title": .string($0.title.value)] }))
    }

    private func board(_ request: Request) throws -> Single<Response> {
        let id = request.parameters["id"] ?? ""
        guard let board = wall.boards.first(where: { $0.id == id }) else {
            throw HTTPError(404, "There is no board \(Suggestion.quoted(id)); GET /api/boards lists them all.")
        }
        let base = gate.server.basePath
        return board.widgets.take(1).asSingle().map { widgets in
            let described = widgets.map { widget -> JSON in
                [
                    "id": .string(widget.id), "title": .string(widget.title(in: widget.state)),
                    "type": .string(widget.definition.type.name),
                    "data": .string("\(base)/api/widgets/\(widget.id)/data"),
                    "unsupported": [],
                ]
            }
            return .json([
                "id": .string(id), "title": .string(board.title.value), "variables": [], "widgets": .array(described),
            ])
        }
    }
}
