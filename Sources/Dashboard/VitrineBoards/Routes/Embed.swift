import VitrineAccess
import VitrineFlow
import VitrineSupport
import VitrineWidgets

/// What a route below `/embed` asks for.
package struct Embed: Equatable {
    package enum Theme: String { case light, dark }

    /// Who decides what is chosen.
    package enum Chooser {
        case address
        /// A share link, and then nothing else is shown even if its choice is no longer on offer.
        case link
        case viewer
    }

    package private(set) var scope: BoardScope
    /// Nil follows the viewer's system.
    package private(set) var theme: Theme?
    package var choice: BoardChoice
    package private(set) var chooser = Chooser.address

    /// All that a share link shows.
    package init(scope: BoardScope) {
        (self.scope, choice) = (scope, BoardChoice(query: scope.choice ?? ""))
        chooser = scope.allowsOthers == true ? .viewer : .link
    }

    init(board: String, at route: Route) {
        let widgets = (route.query["widgets"] ?? "").split(separator: ",").map(\.stripped)
            .filter { !$0.isEmpty }.uniqued()
        scope = BoardScope(board: board, widgets: widgets.isEmpty ? nil : widgets)
        (theme, choice) = (route.query["theme"].flatMap(Theme.init), BoardChoice(route))
    }

    var query: [String: String] {
        ["widgets": scope.widgets?.joined(separator: ","), "theme": theme?.rawValue].compactMapValues { $0 }
    }

    /// As much of this as lies within `limit`, or all of `limit` if none does.
    package func confined(to limit: BoardScope) -> Embed {
        var confined = Embed(scope: limit)
        confined.theme = theme
        guard scope.board == limit.board else { return confined }
        let allowed = (scope.widgets ?? []).filter { limit.widgets?.contains(WidgetCopy.widgetID(of: $0)) ?? true }
        if !allowed.isEmpty { confined.scope = BoardScope(board: limit.board, widgets: allowed) }
        if confined.chooser == .viewer, !choice.isEmpty { confined.choice = choice }
        return confined
    }
}
