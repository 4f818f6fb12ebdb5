import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineLoop
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// `/api/widgets/ID` and its history, for scripts that ask rather than follow.
package final class WidgetAPI {
    /// For this long after a request, the script that made it counts as a viewer.
    private static let attention = Duration.seconds(60)
    /// How long a request waits for a source that nobody had been watching.
    private static let patience = RxTimeInterval.seconds(5)

    private let wall: Wall
    private let clock: Clock
    private let workers: any Offloading
    private var demands: [String: DisposeBag] = [:]

    package init(wall: Wall, clock: Clock, workers: any Offloading) {
        (self.wall, self.clock, self.workers) = (wall, clock, workers)
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/widgets/:id", requires: .viewing, current)
        routes.get("/api/widgets/:id/history", requires: .viewing, history)
        routes.delete("/api/widgets/:id/history", requires: .admin, forgetHistory)
    }

    private func current(_ request: Request) throws -> Single<Response> {
        let widget = try widget(for: request)
        guard !widget.isPushed else { return .just(.json(widget.report)) }
        let wasWatched = demands[widget.id] != nil
        keepFresh(widget)
        return widget.states.filter { $0.reading != .none && (!$0.isStale || wasWatched) }.map { _ in }
            .timeout(Self.patience, other: Observable.just(()), scheduler: clock.scheduler)
            .take(1).asSingle().map { .json(widget.report) }
    }

    private func history(_ request: Request) throws -> Single<Response> {
        let widget = try widget(for: request)
        let query = try HistoryQuery(widget: widget.id, request.query, now: clock.now())
        return widget.past(from: query.from, to: query.to, limit: HistoryQuery.limit).map(\.series)
            .flatMap { [workers] series in workers.offload { query.document(for: series) } }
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
        let expiry = clock.scheduler.schedule(after: Self.attention) { [weak self, id = widget.id] in
            self?.demands[id] = nil
        }
        demands[widget.id] = DisposeBag(disposing: widget.keepFresh(), expiry)
    }
}
