import VitrineConfig
import VitrineHTTP
import VitrineSupport

/// Who a proxy says that a request is from.
struct ProxiedUser: Equatable {
    let name: String
    let groups: Set<String>
}

/// The `access.proxy` section.
struct ProxySettings: Equatable {
    /// How long a stream stays open. The proxy has no say in one until it is opened again.
    let renewal: Duration

    let userHeader: String

    private let groupsHeader: String?
    private let separator: String

    init(_ keys: ConfigKeys) {
        let header = ConfigValue<String>.text.validated("expected a header's name, such as Remote-User") {
            Headers.isValid(name: $0)
        }
        userHeader = keys.required("user-header", header, "The header in which the proxy names the user.")
        groupsHeader = keys.optional("groups-header", header, "The header in which it lists their groups.")
        separator =
            keys.optional(
                "groups-separator", .text.validated("it cannot be empty") { !$0.isEmpty },
                "What stands between two groups; a comma if unset.") ?? ","
        renewal = keys.renewal
    }

    /// Whether both read a request in the same way.
    func readsLike(_ other: ProxySettings) -> Bool {
        (userHeader, groupsHeader, separator) == (other.userHeader, other.groupsHeader, other.separator)
    }

    /// Nobody, if there are several names: a proxy that adds its own to the client's has vouched for neither.
    func user(in headers: Headers) -> ProxiedUser? {
        guard let name = headers.values(of: userHeader).only?.stripped, !name.isEmpty else { return nil }
        let listed = groupsHeader.flatMap { headers.values(of: $0).only } ?? ""
        return ProxiedUser(name: name, groups: Set(listed.split(separator: separator).map(\.stripped)))
    }
}

extension ConfigKeys {
    var renewal: Duration {
        optional(
            "renew-every", .duration(in: .seconds(1) ... .seconds(86_400)),
            "How soon a change of someone's groups takes effect; 15m if unset.") ?? .seconds(900)
    }
}
