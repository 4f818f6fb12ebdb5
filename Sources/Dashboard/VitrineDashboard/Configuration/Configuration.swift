import VitrineAccess
import VitrineBoards
import VitrineConfig
import VitrineWidgets

/// Everything that `vitrine.yaml` says.
package struct Configuration {
    package let wall: WallDefinition
    package let server: ServerSettings
    package let access: AccessSettings
    package let cluster: ClusterSettings?
    package let grafana: GrafanaSettings?
    package init(_ keys: ConfigKeys, registry: Registry) {
        wall = WallDefinition(keys, registry: registry)
        server = keys.optional("server", .section(ServerSettings.init), "How Vitrine is reached.") ?? .init(.empty)
        access = keys.optional("access", .section(AccessSettings.init), "Who may do what.") ?? .init(.empty)
        cluster = keys.optional("cluster", .section(ClusterSettings.init), "Lets several nodes serve one wall.")
        grafana = keys.grafana
    }
}
