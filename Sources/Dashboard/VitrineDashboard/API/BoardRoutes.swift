import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineScreens
import VitrineSupport
import VitrineWidgets

/// `/api/boards`, from which a script finds each widget's data.
package struct BoardRoutes {
    private let guarded: GuardedWall

    package init(wall: GuardedWall) { guarded = wall }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/boards", requires: .viewing, list)
        routes.get("/api/boards/:id", requires: .viewing, board)
    }

    /// The automatic board is listed while it has widgets, as it is among the tabs.
    private func list(_ request: Request) -> Response {
        let wall = guarded.visible(to: request)
        let boards = wall.pushedBoard.isEmpty.value ? wall.outline.boards : wall.boards
        return .json(.array(boards.map { ["id": .string($0.id), "title": .string($0.title.value)] }))
    }

    private func board(_ request: Request) throws -> Single<Response> {
        let (id, wall) = (request.parameters["id"] ?? "", guarded.visible(to: request))
        guard let board = wall.boards.first(where: { $0.id == id }) else {
            throw HTTPError(404, "There is no board \(Suggestion.quoted(id)); GET /api/boards lists them all.")
        }
        guard let explorer = board.explorer else {
            return board.widgets.take(1).asSingle().map { widgets in
                let described = widgets.map {
                    describe($0.id, $0.definition, titled: $0.title(in: $0.state), for: BoardChoice())
                }
                return .json([
                    "id": .string(id), "title": .string(board.title.value), "variables": [],
                    "widgets": .array(described),
                ])
            }
        }
        return explorer.checkedPlan(for: BoardChoice(request)).take(1).asSingle().map { plan in
            let widgets = plan.widgets.map { widget in
                let title = widget.title ?? wall.widget(widget.id).map { $0.title(in: $0.state) }
                return describe(
                    widget.id, widget.definition, titled: title ?? widget.definition.id.value.asTitle,
                    for: widget.choice)
            }
            var reply: JSONObject = [
                "id": .string(id), "title": .string(plan.title),
                "variables": .array(plan.choice.variables.map(describe)),
                "widgets": .array(widgets),
            ]
            reply["range"] = plan.choice.range.map {
                ["from": .string($0.from), "to": .string($0.to), "isLive": .bool(!$0.isPast)]
            }
            reply["notices"] = .array((plan.choice.troubles + plan.notices).map(JSON.string))
            return .json(.object(reply))
        }
    }

    private func describe(_ id: String, _ widget: WidgetDefinition, titled title: String, for choice: BoardChoice)
        -> JSON
    {
        let data = "\(guarded.gate.server.basePath)/api/widgets/\(id)/data" + (choice.isEmpty ? "" : "?" + choice.query)
        return [
            "id": .string(id), "title": .string(title), "type": .string(widget.type.name), "data": .string(data),
            "unsupported": .array(widget.notes.unsupported.map(JSON.string)),
        ]
    }

    private func describe(_ variable: ChosenVariable) -> JSON {
        [
            "name": .string(variable.name), "value": .array(variable.chosen.map(JSON.string)),
            "options": .array((variable.options?.values ?? []).map(JSON.string)), "error": JSON(variable.failure),
        ]
    }
}
