import VitrineAccess
import VitrineActions
import VitrineBoards
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// `POST /api/actions/NAME`, which does what pressing one of its buttons does, without asking first.
package struct ActionRoutes {
    private static let keys = ["widget", "row"]
    /// Less than the server, and most proxies, wait for an answer.
    private static let patience = RxTimeInterval.seconds(50)

    private let actions: Actions
    private let wall: GuardedWall
    private let widgets: WidgetAPI
    private let scheduler: any SchedulerType

    package init(actions: Actions, wall: GuardedWall, widgets: WidgetAPI, scheduler: any SchedulerType) {
        (self.actions, self.wall, self.widgets, self.scheduler) = (actions, wall, widgets, scheduler)
    }

    package func addRoutes(to routes: Routes) { routes.post("/api/actions/:name", requires: .acting, run) }

    private func run(_ request: Request) throws -> Single<Response> {
        let (name, caller) = (request.parameters["name"] ?? "", wall.gate.caller(of: request, to: .act))
        let visible = wall.visible(to: caller.rights.clearance)
        let offers = visible.widgets(offering: name)
        // One that only hidden boards offer is hidden with them.
        guard let definition = actions[name],
            definition.isAllowed(to: caller.rights) || !offers.ids.isEmpty || !offers.areOthers
        else { throw Actions.absence(of: name) }
        try actions.require(name, isAllowedTo: caller.rights, as: caller.author)

        let (body, choice) = (try body(of: request), BoardChoice(request))
        let repeatable = request.headers["Idempotency-Key"].map {
            RepeatableRequest(
                key: $0, by: caller.author, content: [JSON(body["widget"]), JSON(body["row"]), .string(choice.query)])
        }
        let earlier = { try repeatable.flatMap { try actions.earlierRun(of: name, for: $0) } }
        let start = { (order: ActionOrder) in
            reply(
                to: try earlier() ?? actions.run(order, for: caller.rights, as: caller.author, request: repeatable),
                of: name)
        }
        // Its row may have gone by now, and often for that very reason.
        if let run = try earlier() { return reply(to: run, of: name) }
        guard let widget = body["widget"] ?? (definition.parameters.isEmpty ? nil : offers.ids.only) else {
            return try start(ActionOrder(name))
        }
        guard caller.rights.allow(.view) else {
            throw HTTPError(403, "An action that takes a widget's values needs a token with read: true.")
        }
        return try widgets.withSettledWidget(widget, on: visible, choosing: choice) { model in
            do {
                return try start(try model.order(name, for: body["row"].map(RowName.key)))
            } catch {
                throw error as? HTTPError ?? HTTPError(400, "\(error)")
            }
        }
    }

    private func body(of request: Request) throws -> [String: String] {
        guard !request.body.isEmpty else { return [:] }
        let expected =
            #"nothing, or {"widget": ID, "row": KEY} as text; variables go into the query, as ?var-NAME=VALUE"#
        guard let given = try request.json(expecting: expected).object,
            given.allSatisfy({ Self.keys.contains($0.key) && $0.value.string != nil })
        else { throw HTTPError(400, "Send \(expected).") }
        return Dictionary(given.map { ($0.key, $0.value.string ?? "") }) { $1 }
    }

    private func reply(to run: Single<ActionRun>, of name: String) -> Single<Response> {
        let ended = run.map { run in
            var json = run.json
            json["action"] = .string(name)
            if run.state != .succeeded { json["error"] = JSON(run.result) }
            return Response.json(.object(json), status: run.state == .succeeded ? 200 : 502)
        }
        let unfinished = Response.json(["action": .string(name), "state": "running"], status: 202)
        return ended.asObservable().timeout(Self.patience, other: Observable.just(unfinished), scheduler: scheduler)
            .asSingle().explainingStoreErrors()
    }
}
