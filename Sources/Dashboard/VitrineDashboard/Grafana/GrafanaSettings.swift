import FoundationEssentials
import VitrineAccess
import VitrineConfig
import VitrineGrafana
import VitrineSources
import VitrineSupport

/// The `grafana` key.
package struct GrafanaSettings {
    /// A dashboard that comes from a Grafana's API.
    package struct Remote {
        package let id: String
        package let source: SourceDefinition
        /// What its last good copy is kept under. A new token does not change it, and a new address does.
        package let key: String
        fileprivate let allowedGroups: Set<String>?
    }

    private enum Entry {
        case path(Located<String>, allowedGroups: Set<String>?)
        case remote(Remote)
    }

    package let paths: [String]
    package let remotes: [Remote]
    let widgets: [ConfigEntry<ConfigFragment>]
    private let entries: [Entry]
    private let usual: ConfigFragment?
    private let named: [ConfigEntry<ConfigFragment>]

    init(_ keys: ConfigKeys) {
        let server = ConfigValue<ConfigFragment>.fragment(.section(PrometheusServer.init))
        usual = keys.optional("prometheus", server, "The server that the dashboards ask.")
        named =
            keys.optional("datasources", .map(of: server), "Other servers, by their names or uids in Grafana.") ?? []
        let entry = ConfigValue<Entry>.either(
            scalar: ConfigValue<Located<String>>.located(.path).map { .path($0, allowedGroups: nil) },
            section: .either(
                .section {
                    .path(
                        $0.required("path", .located(.path), "A file or a folder."),
                        allowedGroups: $0.groupsOfDashboards)
                },
                ifItHas: "path", else: .section { .remote(Remote($0)) }))
        entries = keys.required(
            "dashboards", .list(of: entry, orOne: true), "Files, folders, and addresses in a Grafana's API.")
        paths = entries.compactMap { if case .path(let path, _) = $0 { path.value } else { nil } }
        remotes = entries.compactMap { if case .remote(let remote) = $0 { remote } else { nil } }
        widgets =
            keys.optional("widgets", .map(of: .fragment), "Further keys for some panels, by their widgets' ids.") ?? []
        if !keys.has("prometheus"), !keys.has("datasources") {
            keys.reject("grafana: say which server the dashboards ask, with \"prometheus\" or --prometheus URL")
        }
    }

    /// Of the paths that lead to a file, the deepest with an `allow` has the say.
    func allowedGroups(for text: DashboardText) -> Set<String>? {
        if let remote = remotes.first(where: { DashboardText(of: $0).origin == text.origin }) {
            return remote.allowedGroups
        }
        let limits = entries.compactMap { entry -> (depth: Int, groups: Set<String>)? in
            guard case .path(let path, let groups?) = entry, text.roots.contains(path.value) else { return nil }
            return (URL(filePath: path.value).standardized.pathComponents.count, groups)
        }
        return limits.max { $0.depth < $1.depth }?.groups
    }

    /// A folder that was renamed or mistyped may still be reached by another path, and would then be open to all.
    func problemsWithRights(among texts: [DashboardText]) -> [ConfigProblem] {
        entries.compactMap { entry in
            guard case .path(let path, _?) = entry, paths.count > 1,
                texts.contains(where: { $0.origin == path.value && $0.isAbsent })
            else { return nil }
            let message = "there is nothing at \(path.value), so its \"allow\" would protect nothing; mend or remove it"
            return ConfigProblem(position: path.position ?? .start, message: message)
        }
    }

    var servers: Servers { Servers(hasUsual: usual != nil, names: named.map(\.name)) }

    var anchors: [(name: String, keys: DraftKeys)] {
        func keys(_ start: DraftKeys, _ server: ConfigFragment) -> DraftKeys {
            var keys = start
            keys.amendment = server
            return keys
        }
        return [usual].compactMap(\.self).map { (Servers.usual, keys(Servers.sourceKeys, $0)) }
            + named.flatMap {
                [
                    (Servers.anchor(ofSource: $0.name), keys(Servers.sourceKeys, $0.value)),
                    (Servers.anchor(ofServer: $0.name), keys([:], $0.value)),
                ]
            }
    }
}

extension GrafanaSettings.Remote {
    fileprivate init(_ keys: ConfigKeys) {
        id = keys.required("id", .identifier, "Its board's name in URLs.")
        allowedGroups = keys.groupsOfDashboards
        source = SourceDefinition(fetching: keys)
        key = "\(id) \(String(stableHash(of: keys.fingerprint["url"]?.bytes ?? []), radix: 36))"
    }
}

extension DashboardText {
    /// Before it has been fetched.
    package init(of remote: GrafanaSettings.Remote) {
        self.init(origin: "the dashboard \(remote.id)", names: [remote.id])
    }
}

extension ConfigKeys {
    /// A draft leaves an empty list out, which here would let everyone in.
    fileprivate var groupsOfDashboards: Set<String>? {
        let groups = allowedGroups("The only groups that see these boards, besides admins.")
        if groups?.isEmpty == true { reject("allow", "name a group; one that nobody is in leaves it to admins") }
        return groups
    }

    var grafana: GrafanaSettings? {
        optional("grafana", .section(GrafanaSettings.init), "Grafana dashboards to show as boards.")
    }
}
