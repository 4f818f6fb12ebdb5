import VitrineAccess
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineScreens

/// `/api/shares`.
package struct ShareRoutes {
    private let shares: Shares
    private let gate: Gate

    package init(shares: Shares, gate: Gate) { (self.shares, self.gate) = (shares, gate) }

    package func addRoutes(to routes: Routes) {
        routes.post("/api/shares", requires: .admin, make)
        routes.get("/api/shares", requires: .admin) { _ in
            Response.json(.array(shares.all.map { .object($0.json) }))
        }
        routes.delete("/api/shares/:id", requires: .admin) { request in
            shares.revoke(request.parameters["id"] ?? "", by: gate.admin(behind: request)).map { Response.noContent }
                .explainingStoreErrors()
        }
    }

    private func make(_ request: Request) throws -> Single<Response> {
        let order = try shares.order(from: request.json(expecting: #"an object such as {"board": "ops"}"#))
        return shares.make(order, by: gate.admin(behind: request)).map { link in
            var reply = link.share.json
            reply["key"] = JSON(link.route.query["key"])
            reply["url"] = .string(gate.baseURL(for: request) + link.route.description)
            return Response.json(.object(reply), status: 201)
        }
        .explainingStoreErrors()
    }
}
