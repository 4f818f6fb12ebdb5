import VitrineConfig
import VitrineSupport
import VitrineWidgets

package struct BoardDefinition {
    static let pushedID = "pushed"

    package let id: Located<String>
    package let title: String
    package let widgets: [WidgetDefinition]

    init(_ keys: ConfigKeys, registry: Registry) {
        id = keys.required("id", .located(.boardName), "The board's name in URLs.")
        title = keys.optional("title", .text, "The title of its tab.") ?? id.value.asTitle
        widgets =
            keys.optional(
                "widgets", .list(of: .section { WidgetDefinition($0, registry: registry) }), "Its widgets, in order.")
            ?? []
    }
}

extension ConfigValue where Value == String {
    /// Boards and playlists share one set of names.
    static var boardName: Self {
        identifier.validated("that name is reserved; choose another") {
            ![BoardDefinition.pushedID, Playlist.everyBoard].contains($0)
        }
    }
}
