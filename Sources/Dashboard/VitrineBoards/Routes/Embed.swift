import VitrineAccess
import VitrineSupport

/// What a route below `/embed` asks for.
package struct Embed: Equatable {
    package enum Theme: String { case light, dark }

    package let scope: BoardScope
    /// Nil follows the viewer's system.
    package let theme: Theme?

    package init(scope: BoardScope, theme: Theme? = nil) { (self.scope, self.theme) = (scope, theme) }

    init(board: String, query: [String: String]) {
        var seen: Set<String> = []
        let widgets = (query["widgets"] ?? "").split(separator: ",").map(\.stripped)
            .filter { !$0.isEmpty && seen.insert($0).inserted }
        scope = BoardScope(board: board, widgets: widgets.isEmpty ? nil : widgets)
        theme = query["theme"].flatMap(Theme.init)
    }

    var query: [String: String] {
        ["widgets": scope.widgets?.joined(separator: ","), "theme": theme?.rawValue].compactMapValues { $0 }
    }

    /// As much of this as lies within `limit`, or all of `limit` if none does.
    package func confined(to limit: BoardScope) -> Embed {
        let wanted = scope.board == limit.board ? scope.widgets ?? [] : []
        let allowed = wanted.filter { limit.widgets?.contains($0) ?? true }
        return Embed(scope: allowed.isEmpty ? limit : BoardScope(board: limit.board, widgets: allowed), theme: theme)
    }
}
