import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineScreens
import VitrineSupport
import VitrineWidgets

/// `/api/widgets/ID`, its data and its history, for scripts that ask rather than follow.
package final class WidgetAPI {
    /// For this long after a request, the script that made it counts as a viewer.
    private static let attention = Duration.seconds(60)
    /// How long a request waits for a source that nobody had been watching.
    private static let patience = RxTimeInterval.seconds(5)

    private let guarded: GuardedWall
    private let forgetHistory: (WidgetModel) -> Single<Void>
    private var clock: Clock { services.clock }
    private let services: WidgetServices
    private var demands: [String: DisposeBag] = [:]

    package init(wall: Wall, gate: Gate) {
        (guarded, forgetHistory, services) = (GuardedWall(wall, gate: gate), wall.forgetHistory, wall.services)
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/widgets/:id", requires: .viewing, current)
        routes.get("/api/widgets/:id/data", requires: .viewing, data)
        routes.get("/api/widgets/:id/history", requires: .viewing, history)
        routes.delete("/api/widgets/:id/history", requires: .admin, forget)
    }

    private func current(_ request: Request) throws -> Single<Response> {
        try withSettledWidget(request.widgetID, on: guarded.visible(to: request), choosing: BoardChoice(request)) {
            .just(.json($0.report))
        }
    }

    /// Answers once that widget has caught up, or has had its time to.
    func withSettledWidget(
        _ id: String, on wall: VisibleWall, choosing choice: BoardChoice,
        _ answer: @escaping (WidgetModel) throws -> Single<Response>
    ) throws -> Single<Response> {
        try withWidget(id, on: wall, choosing: choice) { [clock] widget in
            widget.settled().asObservable()
                .timeout(Self.patience, other: Observable.just(()), scheduler: clock.scheduler)
                .take(1).asSingle().flatMap { try answer(widget) }
        }
    }

    static func absence(of id: String) -> HTTPError {
        HTTPError(404, "There is no widget or pushed id \(Suggestion.quoted(id)); GET /events lists them all.")
    }

    private func data(_ request: Request) throws -> Single<Response> {
        let format = request.query["format"] ?? "json"
        guard ["json", "csv"].contains(format) else { throw HTTPError(400, "The format must be json or csv.") }
        return try withWidget(for: request) { Self.data(of: $0, as: format) }
    }

    private static func data(of widget: WidgetModel, as format: String) -> Single<Response> {
        var headers: Headers = [
            "Content-Type": format == "csv" ? "text/csv; charset=utf-8" : "application/json",
            "Cache-Control": "no-store",
        ]
        if format == "csv" { headers["Content-Disposition"] = "attachment; filename=\"\(widget.id).csv\"" }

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
        try withWidget(for: request, isForHistory: true) { [services] widget in
            let query = try HistoryQuery(widget: widget.id, request.query, now: services.clock.now())
            // What a script has been told outlasts a crash.
            return services.history.save()
                .flatMap { widget.past(from: query.from, to: query.to, limit: HistoryQuery.limit) }.map(\.series)
                .flatMap { series in services.viewers.run(isLarge: series.count > 10) { query.document(for: series) } }
                .map { Response(headers: query.headers, body: $0) }
        }
    }

    private func forget(_ request: Request) throws -> Single<Response> {
        try withWidget(for: request, isForHistory: true) { [forgetHistory] widget in
            guard widget.isDefault else { throw HTTPError(409, "Only the default choice has a history.") }
            return forgetHistory(widget).map { Response.noContent }.explainingStoreErrors()
        }
    }

    private func withWidget(
        for request: Request, isForHistory: Bool = false, _ answer: @escaping (WidgetModel) throws -> Single<Response>
    ) throws -> Single<Response> {
        try withWidget(
            request.widgetID, on: guarded.visible(to: request), choosing: BoardChoice(request),
            isForHistory: isForHistory, answer)
    }

    /// Answers with that widget, for that choice. History needs no fetch, and has a range of its own.
    private func withWidget(
        _ id: String, on wall: VisibleWall, choosing asked: BoardChoice, isForHistory: Bool = false,
        _ answer: @escaping (WidgetModel) throws -> Single<Response>
    ) throws -> Single<Response> {

        let attend = { [self] (widget: WidgetModel) in isForHistory ? Disposables.create() : keepFresh(widget) }
        guard let explorer = wall.explorer(ofWidget: id) else {
            guard let widget = wall.widget(id) else { throw Self.absence(of: id) }
            _ = attend(widget)
            return try answer(widget)
        }
        var choice = asked
        if isForHistory { (choice.from, choice.to) = (nil, nil) }
        // The plan is followed to the end, which keeps what it was made from running.
        let answers = explorer.checkedPlan(for: choice).enumerated().filter { $0.index == 0 }.flatMap { _, plan in
            let copies = plan.widgets(answeringTo: id)
            guard !copies.isEmpty else {
                throw HTTPError(
                    404, "This choice has no copy \(Suggestion.quoted(id)); GET /api/boards/ID lists those it has.")
            }
            // The first copy's good health would pass for that of all.
            guard let planned = copies.only else {
                throw HTTPError(
                    400, "The widget \(id) is repeated; ask for one of \(Suggestion.list(copies.map(\.id))).")
            }
            return explorer.copies(of: [planned]).take(1)
        }
        .flatMap { running in
            guard let lease = running.copies.first?.lease else {
                throw HTTPError(
                    503,
                    "This server runs at most \(Explorer.mostCopies) widgets for other choices than the default; try later."
                )
            }
            let demand = attend(lease.value)
            return try answer(lease.value).do(onDispose: { withExtendedLifetime(lease, demand.dispose) })
        }
        return answers.take(1).asSingle()
    }

    /// The default choice stays fresh for a while. Any other does only until the result is disposed, since a script may
    /// ask for thousands.
    private func keepFresh(_ widget: WidgetModel) -> any Disposable {
        guard widget.needsAttention else { return Disposables.create() }
        guard widget.isDefault else { return widget.keepFresh() }
        let expiry = clock.scheduler.schedule(after: Self.attention) { [weak self, id = widget.id] in
            self?.demands[id] = nil
        }
        demands[widget.id] = DisposeBag(disposing: widget.keepFresh(), expiry)
        return Disposables.create()
    }
}
