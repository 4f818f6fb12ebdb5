import VitrineConfig

/// The Prometheus servers that the configuration names. A dashboard can choose among these, and reach no other.
package struct Servers {
    /// The anchor of the one that stands for any which is not named.
    package static let usual = "prometheus"

    /// What each anchor of a source has beside its server. Grafana waits as long.
    package static var sourceKeys: DraftKeys { ["type": "prometheus", "timeout": "30s"] }

    let hasUsual: Bool
    /// The names and uids of the others.
    let names: [String]

    package init(hasUsual: Bool = true, names: [String] = []) { (self.hasUsual, self.names) = (hasUsual, names) }

    /// The anchor of a source that asks that server.
    package static func anchor(ofSource name: String) -> String { "source-\(name)" }

    /// The anchor of just its address and credentials.
    package static func anchor(ofServer name: String) -> String { "server-\(name)" }
}
