import VitrineAccess
import VitrineHTTP
import VitrineRx
import VitrineSources
import VitrineSupport

/// The addresses that jobs call. The token in the path is all the credential that they need.
package struct HeartbeatRoutes {
    private let sources: SourcePool
    private let heartbeats: Heartbeats

    package init(sources: SourcePool, heartbeats: Heartbeats) {
        (self.sources, self.heartbeats) = (sources, heartbeats)
    }

    package func addRoutes(to routes: Routes) {
        for pattern in ["/api/heartbeats/:token", "/api/heartbeats/:token/:status"] {
            routes.get(pattern, requires: .nothing, record)
            routes.post(pattern, requires: .nothing, record)
        }
    }

    private func record(_ request: Request) throws -> Single<Response> {
        let key = Heartbeats.key(for: request.parameters["token"] ?? "")
        guard sources.heartbeatKeys.contains(key) else {
            throw HTTPError(404, "No heartbeat source has that token; compare it with the configuration.")
        }
        return heartbeats.record(callOf: key, at: sources.services.clock.now(), fault: try fault(in: request))
            .map { Response.text("ok\n").with(header: "Cache-Control", "no-store") }.explainingStoreErrors()
    }

    /// `?status=down&msg=…` is how jobs tell Uptime Kuma.
    private func fault(in request: Request) throws(HTTPError) -> String? {
        let status = request.parameters["status"] ?? request.query["status"] ?? "up"
        guard !["up", "0"].contains(status) else { return nil }
        guard ["fail", "down"].contains(status) || UInt8(status) != nil else {
            throw HTTPError(400, "\(Suggestion.quoted(status)) is no status; give up, fail or the job's exit status.")
        }
        let usual = UInt8(status) == nil ? "The job has reported a failure." : "The job exited with status \(status)."
        return request.query["msg"].flatMap { $0.isEmpty ? nil : $0.cut(to: 200) } ?? usual
    }
}
