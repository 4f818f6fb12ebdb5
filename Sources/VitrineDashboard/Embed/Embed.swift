import VitrineAccess
import VitrineConfig
import VitrineFlow

/// What a route below `/embed` asks for.
struct Embed: Equatable {
    let excerpt: Excerpt
    /// Nil follows the viewer's system.
    var theme: String?

    var route: Route {
        var route = Route(path: [Page.embed.rawValue] + excerpt.board.split(separator: "/").map(String.init))
        route.query["widgets"] = excerpt.widgets?.joined(separator: ",")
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
        excerpt = Excerpt(board: board, widgets: widgets.isEmpty ? nil : widgets)
        theme = route.query["theme"].flatMap { ["light", "dark"].contains($0) ? $0 : nil }
    }

    /// As much of what the route asks for as lies within `scope`, or all of `scope` if none does.
    init(_ route: Route, confinedTo scope: Excerpt) {
        let asked = Embed(route)
        let wanted = asked?.excerpt.board == scope.board ? asked?.excerpt.widgets ?? [] : []
        let allowed = wanted.filter { scope.widgets?.contains($0) ?? true }
        self.init(excerpt: allowed.isEmpty ? scope : Excerpt(board: scope.board, widgets: allowed), theme: asked?.theme)
    }
}
