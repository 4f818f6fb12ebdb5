import VitrineAccess
import VitrineFlow
import VitrineRx
import VitrineWidgets

/// The wall as it is to someone with that clearance. Routes and scenes that are not for admins alone get this in place
/// of the ``Wall``, so they cannot tell what is hidden from what is missing.
package struct VisibleWall {
    package let clearance: Clearance

    private let wall: Wall

    package init(_ wall: Wall, to clearance: Clearance) { (self.wall, self.clearance) = (wall, clearance) }

    package var services: WidgetServices { wall.services }
    package var title: String { wall.title }
    package var timezone: String? { wall.timezone }
    /// Whether totals over the whole wall tell them nothing new.
    package var isWhole: Bool { wall.restrictions.hidesNothing(from: clearance) }

    /// Replays the current one.
    package var outlines: Observable<Wall.Outline> { wall.outline.map(visiblePart) }
    package var outline: Wall.Outline { visiblePart(of: wall.outline.value) }
    package var pushedBoard: PushedBoard.Part {
        clearance == .everything ? wall.pushedBoard.whole : wall.pushedBoard.open
    }
    /// The file's boards, and then the automatic one.
    package var boards: [Board] { outline.boards + [pushedBoard.board] }

    /// The ids of those that have `allow`.
    package var restrictedBoards: [String] { wall.restrictions.boards.filter(clearance.covers).sorted() }

    package var widgets: [WidgetModel] { wall.widgets.filter { shows(widget: $0.id) } }
    package var changes: Observable<WidgetModel> { wall.changes.filter { shows(widget: $0.id) } }
    package var membershipChanges: Observable<Void> { wall.membershipChanges }

    package func widget(_ id: String) -> WidgetModel? { shows(widget: id) ? wall.widget(id) : nil }
    package func widgets(answeringTo id: String) -> [WidgetModel] {
        shows(widget: id) ? wall.widgets(answeringTo: id) : []
    }
    package func definition(of id: String) -> WidgetDefinition? { shows(widget: id) ? wall.definition(of: id) : nil }
    package func explorer(ofWidget id: String) -> Explorer? { shows(widget: id) ? wall.explorer(ofWidget: id) : nil }

    /// Whether they may know of that id, if there is such a one.
    package func shows(widget id: String) -> Bool { wall.restrictions.shows(widget: id, to: clearance) }
    package func shows(board id: String) -> Bool { wall.restrictions.shows(board: id, to: clearance) }
    package func shows(source name: String) -> Bool { wall.restrictions.shows(source: name, to: clearance) }
    package func shows(_ route: Route) -> Bool { Destination(route).boardID.map(shows(board:)) ?? true }

    /// The ids of the widgets that offer an action, and whether any that are hidden do.
    package func widgets(offering action: String) -> (ids: [String], areOthers: Bool) {
        let all = wall.widgetIDs(offering: action)
        let ids = all.filter(shows(widget:))
        return (ids, ids.count < all.count)
    }

    /// A playlist of nothing but hidden boards is hidden too.
    private func visiblePart(of whole: Wall.Outline) -> Wall.Outline {
        guard !isWhole else { return whole }
        var outline = whole
        outline.boards = whole.boards.filter { shows(board: $0.id) }
        outline.playlists = whole.playlists.compactMap { name, playlist in
            let items = playlist.items.filter { shows($0.route) }
            return items.isEmpty ? nil : (name, playlist.with(items))
        }
        return outline
    }
}
