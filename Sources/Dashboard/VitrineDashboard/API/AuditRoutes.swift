import VitrineAccess
import VitrineHTTP
import VitrineJSON
import VitrineSupport

extension AuditLog {
    package func addRoutes(to routes: Routes, clock: Clock) {
        routes.get("/api/audit", requires: .admin) { [self] request -> Response in
            guard let limit = Int(request.query["limit"] ?? "1000"), limit > 0 else {
                throw HTTPError(400, "The limit must be a whole number above 0.")
            }
            let since = try request.query["range"].map { clock.now() - (try Duration(range: $0)).milliseconds }
            return .json(.array(entries(limit: limit) { $0["time"]?.int ?? 0 >= since ?? .min }))
        }
    }
}
