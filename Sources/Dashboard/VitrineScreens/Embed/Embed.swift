import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineSupport

/// What a route below `/embed` asks for.
struct Embed: Equatable {
    let scope: BoardScope
    /// Nil follows the viewer's system.
    var theme: String?

    var route: Route {
        var route = Route(path: [Page.embed.rawValue] + scope.board.split(separator: "/").map(String.init))
        route.query["widgets"] = scope.widgets?.joined(separator: ",")
        route.query["theme"] = theme
        return route
    }
}

extension Embed {
    init?(_ route: Route) {
        guard Page(route) == .embed else { return nil }
        var seen: Set<String> = []
        let widgets = (route.query["widgets"] ?? "").split(separator: ",").map(\.stripped)
            .filter { !$0.isEmpty && seen.insert($0).inserted }
        // Any address here may be in a frame, so a wrong one must give an empty embed rather than the tab bar.
        let board = route.path.dropFirst().joined(separator: "/")
        scope = BoardScope(board: board, widgets: widgets.isEmpty ? nil : widgets)
        theme = route.query["theme"].flatMap { ["light", "dark"].contains($0) ? $0 : nil }
    }

    /// As much of what the route asks for as lies within `scope`, or all of `scope` if none does.
    init(_ route: Route, confinedTo scope: BoardScope) {
        let asked = Embed(route)
        let wanted = asked?.scope.board == scope.board ? asked?.scope.widgets ?? [] : []
        let allowed = wanted.filter { scope.widgets?.contains($0) ?? true }
        self.init(
            scope: allowed.isEmpty ? scope : BoardScope(board: scope.board, widgets: allowed), theme: asked?.theme)
    }
}
