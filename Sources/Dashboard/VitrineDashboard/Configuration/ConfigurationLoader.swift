import VitrineAlerts
import VitrineBoards
import VitrineConfig
import VitrineGrafana
import VitrineSupport
import VitrineWidgets

/// Reads a file in two steps, since it names the dashboards that are then read along with it.
package struct ConfigurationLoader {
    /// Nil if the file has no `grafana`, or has errors, which ``load(_:)`` then lists.
    package let grafana: GrafanaSettings?
    let file: ConfigFile
    private let environment: [String: String]
    private let registry: Registry
    private let notifiers: NotifierRegistry
    /// The names of its own boards and playlists.
    private let taken: [String]

    package init(
        _ file: ConfigFile, environment: [String: String], registry: Registry, notifiers: NotifierRegistry = .stock
    ) {
        (self.file, self.environment, self.registry, self.notifiers) = (file, environment, registry, notifiers)
        let id = ConfigValue<String?>.section { keys in
            keys.passOverOthers()
            return keys.optional("id", .text, "")
        }
        let first = try? file.peek(environment: environment) { keys in
            let (boards, playlists) = (
                keys.optional("boards", .list(of: id), ""), keys.optional("playlists", .map(of: .json), "")
            )
            return (grafana: keys.grafana, names: (boards ?? []).compactMap(\.self) + (playlists ?? []).map(\.name))
        }
        (grafana, taken) = (first?.value.grafana, BoardDefinition.reservedIDs + (first?.value.names ?? []))
    }

    /// Only the file's own faults are thrown. One in a dashboard costs just its panel, its variable or its board.
    package func load(_ texts: [DashboardText]) throws(ConfigErrors) -> LoadedConfiguration {
        let problems = grafana?.problemsWithRights(among: texts) ?? []
        guard problems.isEmpty else { throw ConfigErrors(file: file.name, problems: problems) }
        let all =
            grafana.map { settings in
                zip(texts, ids(for: texts, settings)).map { Import($0, id: $1, settings: settings) }
            } ?? []
        var imports = all.filter { !$0.isStranger }
        while true {
            var whole = file
            whole.additions.append(
                ConfigAdditions(["boards": imports.map(\.keys)], anchors: grafana?.anchors ?? []))
            do {
                let (value, redactor) = try whole.decode(environment: environment) {
                    Configuration($0, registry: registry, notifiers: notifiers)
                }
                let warnings =
                    all.filter(\.isStranger).flatMap(\.report) + strayAmendments(among: imports) + value.warnings
                return LoadedConfiguration(value: value, redactor: redactor, imports: imports, warnings: warnings)
            } catch {
                guard imports.indices.map({ imports[$0].withdraw(error.problems) }).contains(true) else { throw error }
            }
        }
    }

    /// A name that is taken gets its folder's in front, and then a number. Playlists and links go by id, so a dashboard
    /// that all may see has the first choice, and then one that lies higher up.
    private func ids(for texts: [DashboardText], _ settings: GrafanaSettings) -> [String] {
        let ranks = texts.enumerated().map { place, text in
            (settings.allowedGroups(for: text) == nil ? 0 : 1, text.origin.count { $0 == "/" }, place)
        }
        var (taken, ids) = (Set(taken), texts.map { _ in "" })
        for (_, _, place) in ranks.sorted(by: <) {
            let names = texts[place].names
            let (short, long) = (
                ImportedBoard.id(for: names.last ?? ""), ImportedBoard.id(for: names.joined(separator: "-"))
            )
            let numbered = (2...).lazy.map { "\(short)-\($0)" }
            ids[place] = [short, long].first { !taken.contains($0) } ?? numbered.first { !taken.contains($0) } ?? short
            taken.insert(ids[place])
        }
        return ids
    }

    /// A panel may be gone only for now, so that is no error. But a threshold that watches nothing must not pass unsaid.
    private func strayAmendments(among imports: [Import]) -> [String] {
        let (known, blank) = (imports.flatMap(\.board.widgetIDs), imports.flatMap(\.board.blankIDs))
        let awaited = imports.filter { $0.shown == nil && $0.failure == nil }.map { $0.id + "." }
        return (grafana?.widgets ?? []).compactMap { entry in
            let place = "\(file.name):\(entry.key.position?.line ?? 1): the keys for \(entry.key.quoted) are not used"
            if blank.contains(entry.name) { return "\(place), since its panel cannot be shown" }
            guard !known.contains(entry.name), !awaited.contains(where: entry.name.hasPrefix) else { return nil }
            return
                "\(place), since no panel has that id; \(Suggestion.advice(for: entry.name, among: known, called: "ids"))"
        }
    }
}
