import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// The routes that write, which are Smashing's too.
package struct PushRoutes {
    /// The token, and the keys that the server adds to every event.
    private static let keysNotKept: Set = ["auth_token", "id", "updatedAt", "health"]

    private let wall: Wall
    private let guarded: GuardedWall
    private let pushed: PushedValues
    private let clock: Clock

    package init(wall: Wall, gate: Gate, pushed: PushedValues, clock: Clock) {
        guarded = GuardedWall(wall, gate: gate)

        (self.wall, self.pushed, self.clock) = (wall, pushed, clock)
    }

    package func addRoutes(to routes: Routes) {
        routes.post("/widgets/:id", requires: .pushing, push)
        routes.delete("/widgets/:id", requires: .pushing, forget)
        routes.post("/dashboards/:id", requires: .reloading, reloadPages)
    }

    private func push(_ request: Request) throws -> Single<Response> {
        let id = request.widgetID
        let body = try body(of: request)
        try checkIsPushable(id, by: request)
        return reply(to: pushed.push(try patch(from: body), to: id, at: clock.now()))
    }

    private func forget(_ request: Request) throws -> Single<Response> {
        let id = request.widgetID
        guard unpushableWidget(id, for: request)?.sources.isEmpty != false else {
            throw HTTPError(409, "The widget \(id) has a source; to clear its past, DELETE /api/widgets/\(id)/history.")
        }
        try checkIsPushable(id, by: request)
        return reply(to: pushed.forget(id))
    }

    private func reloadPages(_ request: Request) throws -> Single<Response> {
        let id = request.parameters["id"] ?? ""
        let body = try body(of: request) ?? [:]
        guard body.object != nil, body["event"] ?? "reload" == "reload" else {
            throw HTTPError(400, #"A board can only be reloaded; send {"event": "reload"}."#)
        }
        let isHidden = !guarded.visible(to: request, for: .reloadPages).shows(board: id)
        return (isHidden ? .just(false) : wall.reloadPages(showing: id)).map { exists in
            guard exists else {
                throw HTTPError(404, "There is no board \(Suggestion.quoted(id)); name a board's id, or * for all.")
            }
            return Response.noContent
        }
        .explainingStoreErrors()
    }

    /// The body, whatever its Content-Type. Nil if it is empty.
    private func body(of request: Request) throws -> JSON? {
        guard !request.body.isEmpty else { return .none }
        return try request.json(expecting: #"an object such as {"value": 42}, a number, or text in quotes"#)
    }

    /// To a token that may not see it there is none, and the id is free.
    private func unpushableWidget(_ id: String, for request: Request) -> WidgetDefinition? {
        guard let widget = wall.definition(of: id), !widget.sources.isEmpty || !widget.widget.takesSource else {
            return nil
        }
        return guarded.visible(to: request, for: .push(id: id)).definition(of: id)
    }

    private func checkIsPushable(_ id: String, by request: Request) throws {
        guard id.isIdentifier else {
            throw HTTPError(
                400,
                "\(Suggestion.quoted(id)) cannot be an id; use up to 64 letters, digits and _ . -, and start with neither . nor -."
            )
        }
        guard let definition = unpushableWidget(id, for: request) else { return }
        guard definition.sources.isEmpty else {
            throw HTTPError(409, "The widget \(id) has a source; remove its source, or push to another id.")
        }
        throw HTTPError(409, "A \(definition.type.name) widget shows nothing that is pushed; push to another id.")
    }

    private func patch(from body: JSON?) throws -> JSONObject {
        switch body {
        case .object(let members)?: return members.filter { !Self.keysNotKept.contains($0.key) }
        case .integer?, .number?, .string?: return ["value": body ?? .null]
        case .array?: throw HTTPError(400, #"The body is a list; give it a key, as in {"items": [1, 2]}."#)
        case .bool?, .null?, .none:
            throw HTTPError(400, #"The body is \#(body?.kindName ?? "empty"); send an object such as {"value": 42}."#)
        }
    }

    private func reply(to write: Single<Void>) -> Single<Response> {
        write.map { Response.noContent }.explainingStoreErrors()
    }
}
