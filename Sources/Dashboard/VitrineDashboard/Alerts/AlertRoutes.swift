import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineScreens
import VitrineSupport

/// `/api/alerts` and `/api/silences`.
package struct AlertRoutes {
    private let alerting: Alerting
    private let guarded: GuardedWall
    private let clock: Clock

    package init(alerting: Alerting, wall: GuardedWall, clock: Clock) {
        (self.alerting, guarded, self.clock) = (alerting, wall, clock)

    }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/alerts", requires: .viewing, list)
        routes.post("/api/alerts/:id/acknowledge", requires: .admin) { request in
            done(admin(request).acknowledge(alert: request.parameters["id"] ?? ""))
        }
        routes.post("/api/widgets/:id/acknowledge", requires: .admin) { request -> Single<Response> in
            guard let work = admin(request).acknowledge(widget: request.widgetID) else {
                throw HTTPError(409, "That widget has no open alert, so there is nothing to acknowledge.")
            }
            return done(work)
        }
        routes.get("/api/silences", requires: .admin) { _ in Response.json(.array(alerting.silences.active.map(\.json)))
        }
        routes.post("/api/silences", requires: .admin) { request -> Single<Response> in
            let order = try request.json(expecting: #"an object such as {"widgets": ["errors"], "for": "2h"}"#)
            return admin(request).silence(order).map { .json($0, status: 201) }
                .explainingStoreErrors()
        }
        routes.delete("/api/silences/:id", requires: .admin) { request in
            done(admin(request).endSilence(request.parameters["id"] ?? ""))
        }
    }

    private func list(_ request: Request) throws -> Response {
        var alerts = alerting.alerts.open.map(\.alert)
        if let text = request.query["range"] {
            alerts += alerting.journal.ledger.ended(since: clock.now() - (try Duration(range: text)).milliseconds)
        }
        let wall = guarded.visible(to: request)
        return .json(.array(alerts.filter(wall.shows).map { .object($0.json(baseURL: alerting.outbox.origin.url)) }))
    }

    private func admin(_ request: Request) -> AlertAdmin {
        AlertAdmin(guarded.gate.admin(behind: request), alerting: alerting)
    }

    private func done(_ work: Single<Void>) -> Single<Response> { work.map { .noContent }.explainingStoreErrors() }
}
