import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// `/api/widgets/ID`, its data and its history, for scripts that ask rather than follow.
package final class WidgetAPI {
    /// For this long after a request, the script that made it counts as a viewer.
    private static let attention = Duration.seconds(60)
    /// How long a request waits for a source that nobody had been watching.
    private static let patience = RxTimeInterval.seconds(5)

    private let wall: Wall
    private var clock: Clock { services.clock }
    private let services: WidgetServices
    private var demands: [String: DisposeBag] = [:]

    package init(wall: Wall, services: WidgetServices) { (self.wall, self.services) = (wall, services) }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/widgets/:id", requires: .viewing, current)
        routes.get("/api/widgets/:id/data", requires: .viewing, data)
        routes.get("/api/widgets/:id/history", requires: .viewing, history)
        routes.delete("/api/widgets/:id/history", requires: .admin, forgetHistory)
    }

    private func current(_ request: Request) throws -> Single<Response> {
        let widget = try widget(for: request)
        keepFresh(widget)
        return widget.settled().asObservable()
            .timeout(Self.patience, other: Observable.just(()), scheduler: clock.scheduler)
            .take(1).asSingle().map { .json(widget.report) }
    }

    private func data(_ request: Request) throws -> Single<Response> {
        let widget = try widget(for: request)
        let format = request.query["format"] ?? "json"
        guard ["json", "csv"].contains(format) else { throw HTTPError(400, "The format must be json or csv.") }
        var headers: Headers = [
            "Content-Type": format == "csv" ? "text/csv; charset=utf-8" : "application/json",
            "Cache-Control": "no-store",
        ]
        if format == "csv" { headers["Content-Disposition"] = "attachment; filename=\"\(widget.id).csv\"" }

        keepFresh(widget)
        let document = Single<[UInt8]>.deferred {
            // A file has no room for health, and an empty one would pass for a table without rows.
            if format == "csv", widget.state.presentation == nil, let failure = widget.state.failure {
                throw HTTPError(502, failure)
            }
            return widget.export(as: format) { [health = widget.healthReport] dataset, order in
                guard format == "json" else { return dataset.csv(in: order) }
                var json = dataset.json(in: order)
                json["health"] = health
                return JSON.object(json).bytes
            }
        }
        return widget.settled().flatMap { document }.map { Response(headers: headers, body: $0) }
    }

    private func history(_ request: Request) throws -> Single<Response> {
        let widget = try widget(for: request)
        let query = try HistoryQuery(widget: widget.id, request.query, now: clock.now())
        // What a script has been told outlasts a crash.
        return services.history.save()
            .flatMap { widget.past(from: query.from, to: query.to, limit: HistoryQuery.limit) }.map(\.series)
            .flatMap { [services] series in
                services.viewers.run(isLarge: series.count > 10) { query.document(for: series) }
            }
            .map { Response(headers: query.headers, body: $0) }
    }

    private func forgetHistory(_ request: Request) throws -> Single<Response> {
        wall.forgetHistory(of: try widget(for: request)).map { Response.noContent }.explainingStoreErrors()
    }

    private func widget(for request: Request) throws -> WidgetModel {
        let id = request.parameters["id"] ?? ""
        guard let widget = wall.widget(id) else {
            throw HTTPError(
                404, "There is no widget or pushed id \(Suggestion.quoted(id)); GET /events lists them all.")
        }
        return widget
    }

    private func keepFresh(_ widget: WidgetModel) {
        guard widget.needsAttention else { return }
        let expiry = clock.scheduler.schedule(after: Self.attention) { [weak self, id = widget.id] in
            self?.demands[id] = nil
        }
        demands[widget.id] = DisposeBag(disposing: widget.keepFresh(), expiry)
    }
}
