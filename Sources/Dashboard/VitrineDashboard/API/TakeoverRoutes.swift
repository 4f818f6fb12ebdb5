import VitrineAccess
import VitrineAlerts
import VitrineHTTP
import VitrineRx

extension Takeovers {
    package func addRoutes(to routes: Routes) {
        routes.post("/api/widgets/:id/acknowledge", requires: .admin) { [self] request -> Single<Response> in
            guard let stored = acknowledge(request.parameters["id"] ?? "") else {
                throw HTTPError(409, "That widget has not taken the wall over, so there is nothing to acknowledge.")
            }
            return stored.map { .noContent }.explainingStoreErrors()
        }
    }
}
