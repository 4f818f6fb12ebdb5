import VitrineConfig

struct BoardDefinition {
    static let pushedID = "pushed"

    let id: Located<String>
    let title: String
    let widgets: [WidgetDefinition]

    init(_ keys: ConfigKeys) {
        id = keys.required("id", .located(.boardName), "The board's name in URLs.")
        title = keys.optional("title", .text, "The title of its tab.") ?? id.value.asTitle
        widgets = keys.optional("widgets", .list(of: .section(WidgetDefinition.init)), "Its widgets, in order.") ?? []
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

extension String {
    /// An id or key as a heading: `open-orders` gives "Open orders", and `cpu_load` "CPU load".
    var asTitle: String {
        let acronyms: Set<Substring> = ["api", "ci", "cpu", "dns", "gpu", "http", "id", "ip", "pid", "ram", "url"]
        let words = split { "-_ ".contains($0) }.map { acronyms.contains($0) ? $0.uppercased() : String($0) }
            .joined(separator: " ")
        return words.isEmpty ? self : words.prefix(1).uppercased() + words.dropFirst()
    }
}
