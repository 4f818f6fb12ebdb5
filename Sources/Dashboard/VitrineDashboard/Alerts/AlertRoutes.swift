import VitrineAccess
import VitrineAlerts
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `/api/alerts` and `/api/silences`.
package struct AlertRoutes {
    private let alerting: Alerting
    private let gate: Gate
    private let clock: Clock

    package init(alerting: Alerting, gate: Gate, clock: Clock) {
        (self.alerting, self.gate, self.clock) = (alerting, gate, clock)
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/alerts", requires: .viewing, list)
        routes.post("/api/alerts/:id/acknowledge", requires: .admin) { request in
            done(alerting.acknowledge(alert: request.parameters["id"] ?? "", by: gate.admin(behind: request)))
        }
        routes.post("/api/widgets/:id/acknowledge", requires: .admin) { request -> Single<Response> in
            guard
                let work = alerting.acknowledge(widget: request.parameters["id"] ?? "", by: gate.admin(behind: request))
            else { throw HTTPError(409, "That widget has no open alert, so there is nothing to acknowledge.") }
            return done(work)
        }
        routes.get("/api/silences", requires: .admin) { _ in Response.json(.array(alerting.silences.active.map(\.json)))
        }
        routes.post("/api/silences", requires: .admin) { request -> Single<Response> in
            let order = try request.json(expecting: #"an object such as {"widgets": ["errors"], "for": "2h"}"#)
            return alerting.silence(order, by: gate.admin(behind: request)).map { .json($0, status: 201) }
                .explainingStoreErrors()
        }
        routes.delete("/api/silences/:id", requires: .admin) { request in
            done(alerting.silences.end(request.parameters["id"] ?? ""))
        }
    }

    private func list(_ request: Request) throws -> Response {
        var alerts = alerting.alerts.open.map(\.alert)
        if let text = request.query["range"] {
            alerts += alerting.journal.ledger.ended(since: clock.now() - (try Duration(range: text)).milliseconds)
        }
        return .json(.array(alerts.map { .object($0.json(baseURL: alerting.outbox.origin.url)) }))
    }

    private func done(_ work: Single<Void>) -> Single<Response> { work.map { .noContent }.explainingStoreErrors() }
}
