import VitrineAccess
import VitrineConfig
import VitrineData
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore

/// The routes that write, which are Smashing's too.
package struct PushRoutes {
    /// The token, and the keys that the server adds to every event.
    private static let keysNotKept: Set = ["auth_token", "id", "updatedAt", "health"]

    private let wall: Wall
    private let gate: Gate

    package init(wall: Wall, gate: Gate) {
        self.wall = wall
        self.gate = gate
    }

    package func addRoutes(to router: Router) {
        router.post("/widgets/:id", push)
        router.delete("/widgets/:id", forget)
        router.post("/dashboards/:id", reloadPages)
    }

    private func push(_ request: Request) throws -> Single<Response> {
        let id = request.parameters["id"] ?? ""
        let body = try body(of: request, requiring: .push(id: id))
        try checkIsPushable(id)
        return reply(to: wall.services.pushed.push(try patch(from: body), to: id, at: wall.services.clock.now()))
    }

    private func forget(_ request: Request) throws -> Single<Response> {
        let id = request.parameters["id"] ?? ""
        _ = try body(of: request, requiring: .push(id: id))
        try checkIsPushable(id)
        return reply(to: wall.services.pushed.forget(id))
    }

    private func reloadPages(_ request: Request) throws -> Response {
        let id = request.parameters["id"] ?? ""
        let body = try body(of: request, requiring: .reloadPages) ?? [:]
        guard body.object != nil, body["event"] ?? "reload" == "reload" else {
            throw HTTPError(400, #"A board can only be reloaded; send {"event": "reload"}."#)
        }
        guard wall.reloadPages(showing: id) else {
            throw HTTPError(404, "There is no board \(Suggestion.quoted(id)); name a board's id, or * for all.")
        }
        return .noContent
    }

    /// The body, whatever its Content-Type, once the request has shown that it may do this. Nil if it is empty.
    private func body(of request: Request, requiring permission: Permission) throws -> JSON? {
        let parsed = Result { request.body.isEmpty ? JSON?.none : try JSON(parsing: request.body) }
        let token = (try? parsed.get())?["auth_token"]?.string
        // A job whose token is inside broken JSON is told about the JSON, not that it sent no token.
        let mayHideToken = parsed.isFailure && request.body.contains("auth_token".utf8)
        if !mayHideToken { try gate.require(permission, of: request, tokenInBody: token) }
        return try parsed.mapError {
            HTTPError(400, #"The body is \#($0). Send an object such as {"value": 42}, a number, or text in quotes."#)
        }.get()
    }

    private func checkIsPushable(_ id: String) throws {
        guard id.isIdentifier else {
            throw HTTPError(
                400,
                "\(Suggestion.quoted(id)) cannot be an id; use up to 64 letters, digits and _ . -, and start with neither . nor -."
            )
        }
        guard wall.widget(id)?.isPushed ?? true else {
            throw HTTPError(409, "The widget \(id) has a source; remove its source, or push to another id.")
        }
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
        write.map { Response.noContent }.catch { .error(($0 as? StoreError).map(HTTPError.init) ?? $0) }
    }
}

extension HTTPError {
    init(_ refusal: StoreError) {
        let status =
            switch refusal.kind {
            case .tooLarge: 413
            case .full: 507
            case .unavailable: 503
            }
        self.init(status, "Nothing was changed: \(refusal).")
    }
}

extension Result {
    fileprivate var isFailure: Bool {
        if case .failure = self { true } else { false }
    }
}
