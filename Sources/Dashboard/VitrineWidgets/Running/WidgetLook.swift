import VitrineConfig
import VitrineJSON

/// What the file says of a widget's frame and icons. None of it changes what the widget reads or judges.
struct WidgetLook {
    private static let mostRowIcons = 500

    private var icon: Icon?
    /// By the names of rows, in which `*` stands for anything. The first that fits counts.
    private var rowIcons: [(name: String, icon: Icon)] = []
    private var showsTitle = true
    private var hasFrame = true
    /// Neighbours that name the same one are drawn as one card.
    private var card: String?

    /// Nil if all is as usual. The icon goes by itself, since a page needs no further code for that.
    var json: (icon: JSON?, rest: JSON?) {
        var json = JSONObject()
        if !rowIcons.isEmpty { json["icons"] = .array(rowIcons.map { [.string($0), $1.json] }) }
        if !showsTitle { json["hidesTitle"] = true }
        if !hasFrame { json["hidesFrame"] = true }
        json["card"] = card.map(JSON.string)
        return (icon?.json, json.isEmpty ? .none : .object(json))
    }
}

extension WidgetLook {
    init(_ keys: ConfigKeys, checks: [CheckEntry]) {
        icon = keys.optional("icon", .icon, "Beside its title: an icon's name, an emoji, two letters or a file.")
        let icons = ConfigValue<[ConfigEntry<Icon>]>.map(of: .icon)
            .validated("give at most \(Self.mostRowIcons)") { $0.count <= Self.mostRowIcons }
        let named =
            keys.optional("icons", icons, "Icons by the names of its rows, in which * stands for anything.") ?? []
        rowIcons =
            checks.compactMap { check in check.icon.map { (check.name.value, $0) } } + named.map { ($0.name, $0.value) }
        showsTitle = keys.optional("show-title", .bool, "Whether its title shows while it is well.") ?? true
        hasFrame = keys.optional("frame", .bool, "Whether it has a frame while it is well.") ?? true
        card = keys.optional("card", .text, "Any name. Neighbours with the same one share a card.")
        if card != nil, !hasFrame { keys.reject("card", "a widget without a frame cannot share one") }
    }
}
