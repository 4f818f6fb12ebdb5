import VitrineActions
import VitrineConfig
import VitrineFormats
import VitrineSources
import VitrineWidgets

/// What the configuration says of the wall: its sources, boards and playlists.
package struct WallDefinition {
    package let title: String
    /// The named sources, and the inline ones under the ids of their widgets.
    package let sources: [String: SourceDefinition]
    let namedSources: NamedSources

    package let timezone: String?
    package let locale: WallLocale?
    package let kiosk: KioskSettings
    let historyLength: Duration
    package let boards: [BoardDefinition]
    package let repositories: RepositoriesTab?
    let playlists: [(name: String, playlist: Playlist)]
    private(set) var actions: [ActionDefinition]

    package init(_ keys: ConfigKeys, registry: Registry, actionTypes: ActionRegistry = .stock) {
        title = keys.optional("title", .text, "The name shown on every page.") ?? "Vitrine"
        timezone = keys.optional("timezone", .timezone, "The zone of clocks and time axes; each viewer's own if unset.")
        locale = keys.optional("locale", .locale, "The language and country of pages, such as de or en-GB.") ?? nil
        kiosk =
            keys.optional("kiosk", .section(KioskSettings.init), "How kiosks sit on their screens.") ?? .init(.empty)
        historyLength =
            keys.optional(
                "history", .duration(in: .seconds(3600)...(.seconds(3650 * 86400))), "How long history is kept.")
            ?? .seconds(30 * 86400)
        repositories = keys.optional(
            "repositories", .section(RepositoriesTab.init), "Adds a tab that browses GitHub's top repositories.")
        let named =
            keys.optional(
                "sources", .map(of: .templated(.source(in: registry.sources)), keys: .identifier),
                "Where data comes from.") ?? []
        boards = keys.required(
            "boards", unless: "grafana", .list(of: .section { BoardDefinition($0, registry: registry) }),
            "The boards, one tab each.")

        actions = ActionDefinition.all(in: keys, registry: actionTypes)
        let lists = keys.optional("playlists", .map(of: .playlist, keys: .boardName), "What kiosks show in turn.") ?? []
        playlists = lists.map { ($0.name, Playlist($0.value.map(\.item))) }
        for entry in lists.flatMap(\.value) { entry.check(keys, among: boards) }

        let widgets = boards.flatMap(\.widgets)
        keys.requireUnique(boards.map(\.id) + lists.map(\.key), called: "board or playlist name")
        keys.requireUnique(widgets.map(\.id), called: "widget id")
        namedSources = Dictionary(named.map { ($0.name, $0.value) }, uniquingKeysWith: { first, _ in first })
        var sources = namedSources.mapValues(\.value)
        for widget in widgets {
            for (name, reference) in zip(widget.sourceNames, widget.sources) {
                if case .inline(let definition) = reference { sources[name] = definition }
            }
        }
        self.sources = sources.mapValues { [namedSources] in
            (try? namedSources.definition(of: .inline($0), with: [:])) ?? $0
        }
        checkSources(keys, named: named.map(\.name))
        for board in boards { board.check(keys, sources: namedSources, boards: boards) }
        actions.settle(with: boards, keys)
        for name in actions.flatMap(\.refreshed) { keys.require(name, among: named.map(\.name), called: "source") }
    }

    /// Boards check the sources that they use.
    private func checkSources(_ keys: ConfigKeys, named names: [String]) {
        let references = boards.flatMap(\.sourceReferences)
        for reference in references {
            switch reference {
            case .named(let name): keys.require(name, among: names, called: "source")
            case .inline(let source): namedSources.checkMembers(of: source, keys)
            }
        }
        for source in namedSources.values { namedSources.checkMembers(of: source.value, keys) }
        let used = Set(namedSources.names(in: references))
        for (name, source) in namedSources where !used.contains(name) {
            if boards.allSatisfy({ $0.variableNames.isDisjoint(with: source.names) }) { source.check(with: [:]) }
            if boards.allSatisfy({ $0.range == nil }) { source.value.requireNoRange(keys) }
        }
    }

    var plainSourceNames: Set<String> {
        let variables = Set(boards.flatMap(\.variableNames))
        return Set(
            namedSources.keys.filter { name in
                namedSources.templates(of: [.named(Located(name))]).allSatisfy { $0.names.isDisjoint(with: variables) }
            })
    }

    /// Its own, or else the server's.
    package func zone(environment: [String: String]) -> Zone {
        Zone.wall(named: timezone, environment: environment).withWeeks(of: locale)
    }

    /// All that a kiosk can be assigned.
    package var playlistNames: [String] {
        playlists.map(\.name) + BoardDefinition.reservedIDs + boards.map(\.id.value)
    }

    /// What `vitrine fetch` takes: a source's own name, or the id of a widget with an inline one.
    package var fetchableNames: [String] { Set(sources.keys.map { String($0.prefix { $0 != "#" }) }).sorted() }

    package func sourceName(for name: String) -> String? {
        sources[name] != nil ? name : boards.flatMap(\.widgets).first { $0.id.value == name }?.sourceNames.first
    }
}
