import VitrineAccess
import VitrineConfig
import VitrineFormats
import VitrineSupport
import VitrineWidgets

package struct BoardDefinition {
    struct Link {
        let title: String
        let url: String
    }

    static let pushedID = "pushed"
    package static let reservedIDs = [pushedID, Playlist.everyBoard]

    package let id: Located<String>
    let fullTitle: Templated<String>?
    let icon: Icon?
    /// The boards of a group share one place in the tab bar.
    let group: String?
    /// Nil if everyone who may look sees it.
    let allowedGroups: Set<String>?
    let grid: Grid
    /// Its default, for a zone that is not known yet.
    let range: Located<(Zone) -> TimeRange>?
    let variables: [ConfigEntry<Templated<VariableDefinition>>]
    let links: [Templated<Link>]
    let notice: String?
    /// The first holds the board's own widgets.
    let sections: [SectionDefinition]

    init(_ keys: ConfigKeys, registry: Registry) {
        id = keys.required("id", .located(.boardName), "The board's name in URLs.")
        fullTitle = keys.optional("title", .title, "The title of its tab.")
        icon = keys.optional("icon", .icon, "Beside its title: an icon's name, an emoji, two letters or a file.")
        group = keys.optional("group", .text, "A name under which the tab bar gathers boards.")
        allowedGroups = keys.allowedGroups("The only groups that see it, besides admins.")
        grid = Grid(keys)
        range = keys.optional(
            "range", .located(.timeRange), "The time that it looks at by default. It gives it a time picker.")
        let variable = ConfigValue<VariableDefinition>.section { VariableDefinition($0, registry: registry.sources) }
        variables =
            keys.optional(
                "variables", .map(of: .templated(variable), keys: .variableName), "What viewers can choose, by name.")
            ?? []
        links = keys.optional("links", .list(of: .templated(.link)), "Other sites to offer beside its pickers.") ?? []
        notice = keys.optional("notice", .text, "A warning to show above its widgets.")
        let own = SectionDefinition(untitled: keys.widgets(in: registry))
        let section = ConfigValue<SectionDefinition>.section { SectionDefinition($0, registry: registry) }
        sections = [own] + (keys.optional("sections", .list(of: section), "Further widgets, under headings.") ?? [])
    }

    /// All viewers have the same tabs, so a title with a variable is only for the heading of the page.
    package var title: String {
        fullTitle.flatMap { $0.names.isDisjoint(with: variableNames) ? $0.value : nil } ?? id.value.asTitle
    }

    package var widgets: [WidgetDefinition] { entries.map(\.value.definition) }

    var entries: [Templated<WidgetEntry>] { sections.flatMap(\.widgets) }

    var sourceReferences: [SourceReference] { widgets.flatMap(\.sources) + variables.compactMap(\.value.value.source) }

    /// Whether its widgets are placed by the server, rather than left to flow.
    var isArranged: Bool { grid != .usual || sections.count > 1 || entries.contains { $0.value.position != nil } }

    /// Whether two viewers may see it differently, or it has more to it than a list of widgets.
    var isExplorable: Bool { range != nil || !variables.isEmpty || !links.isEmpty || notice != nil || isArranged }
}

extension ConfigValue where Value == String {
    /// Boards and playlists share one set of names.
    static var boardName: Self {
        identifier.validated("that name is reserved; choose another") { !BoardDefinition.reservedIDs.contains($0) }
    }

    fileprivate static var variableName: Self {
        text.validated("use letters, digits and _, and start with neither a digit nor __", \.isVariableName)
    }
}

extension ConfigValue where Value == BoardDefinition.Link {
    fileprivate static var link: Self {
        section { keys in
            BoardDefinition.Link(
                title: keys.required("title", .text.takingVariables(.prose), "Its label."),
                url: keys.required("url", .publicURL.takingVariables(.url), "Where it leads."))
        }
    }
}

extension ConfigValue where Value == (Zone) -> TimeRange {
    fileprivate static var timeRange: Self {
        let length = ConfigValue<Duration>.duration(in: .seconds(1) ... .seconds(3650 * 86_400))
        let end = ConfigValue<String>.text.map(placeholder: "now") { try TimeRange(from: $0, to: $0, in: .utc).from }
        let ends = section { keys in
            let from = keys.required("from", end, "Its start, such as now/d.")
            let to = keys.optional("to", end, "Its end; now if unset.") ?? "now"
            return { (try? TimeRange(from: from, to: to, in: $0)) ?? TimeRange(last: .zero, in: $0) }
        }
        return either(scalar: length.map { length in { TimeRange(last: length, in: $0) } }, section: ends)
    }
}
