import VitrineAccess
import VitrineHTTP
import VitrineJSON
import VitrineRx

/// `/api/shares`.
package struct ShareRoutes {
    private let app: App

    package init(app: App) { self.app = app }

    package func addRoutes(to routes: Routes) {
        routes.post("/api/shares", requires: .admin, make)
        routes.get("/api/shares", requires: .admin) { _ in
            Response.json(.array(app.shares.all.map { .object($0.json) }))
        }
        routes.delete("/api/shares/:id", requires: .admin) { request in
            app.shares.revoke(request.parameters["id"] ?? "").map { Response.noContent }.explainingStoreErrors()
        }
    }

    private func make(_ request: Request) throws -> Single<Response> {
        let order = try request.json(expecting: #"an object such as {"board": "ops"}"#)
        return app.shares.make(order).map { share, route in
            var reply = share.json
            reply["key"] = JSON(route.query["key"])
            reply["url"] = .string(app.gate.baseURL(for: request) + route.description)
            return Response.json(.object(reply), status: 201)
        }
        .explainingStoreErrors()
    }
}
