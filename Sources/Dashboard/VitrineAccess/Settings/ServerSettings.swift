import VitrineClient
import VitrineConfig
import VitrineHTTP
import VitrineLoop
import VitrineSupport

/// The `server` section.
package struct ServerSettings {
    /// The first segments of the server's own addresses. Under a base path that began with one, nobody could tell
    /// whether a proxy had stripped it. `alerts` and `audit` are only pages, and every page is the same document.
    private static let ownNames = [
        "api", "assets", "boards", "claim", "dashboards", "displays", "embed", "events", "healthz", "kiosk", "live",
        "login", "logout", "metrics", "repositories", "widgets",
    ]

    package let listen: ListenAddress?
    package let embedOrigins: [String]
    /// Where people reach the wall, without a final slash.
    package let publicURL: String?
    let baseSegments: [String]
    let allowedHosts: [String]
    let trustedProxies: [AddressRange]
    /// As browsers write them.
    let corsOrigins: Set<String>

    /// Such as `/wall`, or empty.
    package var basePath: String { baseSegments.map { "/" + $0 }.joined() }

    /// Where a browser on this machine finds the wall, with a final slash.
    package func localURL(listeningOn address: ListenAddress) -> String { address.url.dropLast() + basePath + "/" }

    /// What links in alerts begin with. It has no final slash.
    package func publicURL(listeningOn address: ListenAddress) -> String {
        publicURL ?? String(localURL(listeningOn: address).dropLast())
    }

    package init(_ keys: ConfigKeys) {
        let link = ConfigValue<String>.url.validated("give it without a query or a password") {
            !$0.contains(where: "?#@".contains)
        }
        publicURL =
            keys.optional(
                "public-url", link, "The address at which people reach the wall, for links in alerts and QR codes."
            )?.withoutFinalSlash
        listen = keys.optional(
            "listen", Self.address, "The address to listen on, as HOST:PORT. A change needs a restart.")
        baseSegments = keys.optional("base-path", Self.path, "A prefix for every address, such as /wall.") ?? []
        embedOrigins =
            keys.optional(
                "embed-origins", .list(of: Self.origin, orOne: true), "The sites that may frame /embed and /kiosk.")
            ?? []
        allowedHosts =
            keys.optional(
                "allowed-hosts", .list(of: Self.host, orOne: true),
                "The names by which Vitrine may be reached, besides localhost and IP addresses.") ?? []
        trustedProxies =
            keys.optional(
                "trusted-proxies", .list(of: Self.range, orOne: true),
                "The addresses or ranges whose X-Forwarded-For, -Host and -Proto are believed.") ?? []
        corsOrigins = Set(
            keys.optional(
                "cors-origins", .list(of: Self.namedOrigin, orOne: true),
                "The sites whose pages may read /events and the API with a token.") ?? [])
    }

    func trusts(_ peer: String) -> Bool { trustedProxies.contains { IPAddress(peer).map($0.contains) ?? false } }

    private static var namedOrigin: ConfigValue<String> {
        origin.validated("name each site; * is not allowed here") { !$0.contains("*") }
            .map { origin in WebURL(origin).map { "\($0.scheme)://\($0.authority)" } ?? origin }
    }

    private static var address: ConfigValue<ListenAddress> {
        .parsed(placeholder: .anyLoopbackPort, expecting: "HOST:PORT, such as 0.0.0.0:8080") { try? ListenAddress($0) }
    }

    private static var path: ConfigValue<[String]> {
        ConfigValue<[String]>.parsed(placeholder: [], expecting: "a path such as /wall") { text in
            let segments = text.split(separator: "/").map(String.init)
            return segments.allSatisfy(\.isIdentifier) ? segments : nil
        }
        .validated("Vitrine has addresses of its own that start with that name; choose another") {
            !ownNames.contains($0.first ?? "")
        }
    }

    private static var origin: ConfigValue<String> {
        .parsed(placeholder: "", expecting: "an origin without a path, such as https://wiki.example.com") { text in
            let origin = text.lowercased().withoutFinalSlash
            guard origin != "*" else { return origin }
            guard let scheme = ["http://", "https://"].first(where: origin.hasPrefix) else { return nil }
            let authority = Authority(String(origin.dropFirst(scheme.count)))
            let isPortValid = authority.port.map { $0 == "*" || UInt16($0) != nil } ?? true
            return isPortValid && isHostPattern(authority.host) ? origin : nil
        }
    }

    private static var host: ConfigValue<String> {
        .parsed(placeholder: "", expecting: "a name without scheme or port, such as wall.example.com") { text in
            text == "*" || isHostPattern(text) ? text.lowercased() : nil
        }
    }

    private static var range: ConfigValue<AddressRange> {
        .parsed(placeholder: .none, expecting: "an IP address, or a range such as 10.0.0.0/8", AddressRange.init)
    }

    private static func isHostPattern(_ text: String) -> Bool {
        text.trimmingPrefix("*.").split(separator: ".", omittingEmptySubsequences: false)
            .allSatisfy { String($0).isIdentifier }
    }
}
