import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineConfig
import VitrineFormats
import VitrineLoop
import VitrineWidgets

/// Everything that `vitrine.yaml` says.
package struct Configuration {
    package let wall: WallDefinition
    package let alerts: AlertSettings
    package let server: ServerSettings
    package let access: AccessSettings
    package let cluster: ClusterSettings?
    package let grafana: GrafanaSettings?
    let appearance: Appearance
    package let servedFiles: [ServedFile]

    package init(_ keys: ConfigKeys, registry: Registry, notifiers: NotifierRegistry = .stock) {
        wall = WallDefinition(keys, registry: registry)
        alerts = AlertSettings(keys, for: wall, registry: notifiers)
        server = keys.optional("server", .section(ServerSettings.init), "How Vitrine is reached.") ?? .init(.empty)
        access = keys.optional("access", .section(AccessSettings.init), "Who may do what.") ?? .init(.empty)
        access.check(keys, beside: server)
        cluster = keys.optional("cluster", .section(ClusterSettings.init), "Lets several nodes serve one wall.")
        grafana = keys.grafana
        appearance = keys.optional("appearance", .section(Appearance.init), "How pages look.") ?? .init(.empty)
        servedFiles = keys.servedFiles
    }

    /// What is amiss, but stops nothing.
    var warnings: [String] { wall.warnings + [localeWarning, zoneWarning].compactMap(\.self) }

    private var localeWarning: String? {
        guard let locale = wall.locale, !WallLocale.translated.contains(locale.language) else { return nil }
        return
            "Numbers and dates follow the locale \(locale.tag), but its words are English, since there is no translation."
    }

    private var zoneWarning: String? {
        guard let name = wall.timezone, Zone(named: name) == nil else { return nil }
        return "This system has no file for the zone \(name), so hours and dates are read in its own. Install tzdata."
    }

    /// What alerts say of the wall that they come from.
    package func origin(listeningOn address: ListenAddress, environment: [String: String]) -> Notice.Origin {
        Notice.Origin(
            title: wall.title, url: server.publicURL(listeningOn: address), zone: wall.zone(environment: environment))
    }
}
