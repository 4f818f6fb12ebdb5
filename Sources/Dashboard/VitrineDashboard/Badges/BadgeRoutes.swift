import VitrineAccess
import VitrineBoards
import VitrineFormats
import VitrineHTTP
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// `/api/widgets/ID/badge.svg`, for whoever may see that widget, which a share link's `key` may grant.
package struct BadgeRoutes {
    private let widgets: WidgetAPI
    private let wall: Wall
    private let gate: Gate

    package init(widgets: WidgetAPI, wall: Wall, gate: Gate) {
        (self.widgets, self.wall, self.gate) = (widgets, wall, gate)
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/api/widgets/:id/badge.svg", requires: .viewingOrLink) { request -> Single<Response> in
            let range = try request.query["uptime"].map(Duration.init(range:))
            return try widgets.withSettledWidget(for: request, choosing: try choice(allowedTo: request)) { widget in
                try badge(of: widget, row: request.query["row"], uptimeOver: range).map(\.response)
            }
        }
    }

    /// What a link does not show answers as what does not exist.
    private func choice(allowedTo request: Request) throws -> BoardChoice {
        let (id, asked) = (request.parameters["id"] ?? "", BoardChoice(request))
        let (explorer, widget) = (wall.explorer(ofWidget: id), WidgetCopy.widgetID(of: id))
        let link = gate.shares(in: request).first { scope in
            let board = wall.boards.first { $0.id == scope.board }
            let isOnBoard = explorer.map { $0 === board?.explorer } ?? (wall.widget(id)?.context.boardID == scope.board)
            let variables = BoardChoice(query: scope.choice ?? "").values.keys
            return isOnBoard && scope.widgets?.contains(widget) != false
                && Set(variables).isSubset(of: explorer?.variableNames ?? [])
        }
        if let link, link.allowsOthers != true || asked.isEmpty { return BoardChoice(query: link.choice ?? "") }
        guard link != nil || gate.allows(.view, to: request) else { throw WidgetAPI.absence(of: id) }
        return asked
    }

    private func badge(of widget: WidgetModel, row: String?, uptimeOver range: Duration?) throws -> Single<Badge> {
        guard let summary = widget.summary(ofRow: row) else {
            throw HTTPError(
                404, "That widget has no check \(Suggestion.quoted(row ?? "")); leave row out, or name one.")
        }
        let label = row ?? widget.title(in: widget.state)
        guard let range else { return .just(Badge(label: label, text: summary.text, level: summary.level)) }
        guard let uptime = widget.uptime(ofRow: row, over: range) else {
            throw HTTPError(400, "Only a status widget that keeps its history has an uptime.")
        }
        return uptime.map { percent in
            // Rounding must not make 100% of it.
            let text = percent.map { "\((($0 * 100).rounded(.down) / 100).written(decimals: $0 < 100 ? 2 : 0))%" }
            return Badge(
                label: "\(label), \(range.written)", text: text ?? "no data",
                level: percent == nil ? .unknown : summary.level)
        }
    }
}
