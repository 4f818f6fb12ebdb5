import VitrineHTTP
import VitrineLoop

/// Where a request came from and what it was sent to, as far as trusted proxies vouch for it.
struct Provenance {
    private let request: Request
    private let settings: ServerSettings
    private let isForwarded: Bool

    init(of request: Request, settings: ServerSettings) {
        self.request = request
        self.settings = settings
        isForwarded = settings.trusts(request.peer)
    }

    /// Each proxy appends its peer, so the last hop that is not a trusted proxy is the first that could have lied.
    var address: String {
        var nearest = request.peer
        for hop in forwarded("For").reversed() {
            guard let address = IPAddress(hop) ?? IPAddress(Authority(hop).host) else { break }
            nearest = address.description
            guard settings.trustedProxies.contains(where: { $0.contains(address) }) else { break }
        }
        return nearest
    }

    var isSecure: Bool { forwarded("Proto").first == "https" }

    /// What the client takes for the server's address, without a final slash.
    var baseURL: String { "\(isSecure ? "https" : "http")://\(host ?? "localhost")\(settings.basePath)" }

    /// A site can point a name of its own at 127.0.0.1, and so read a server that was meant for this machine alone.
    func checkHost(isListeningOnLoopback: Bool) throws(HTTPError) {
        guard isListeningOnLoopback || !settings.allowedHosts.isEmpty else { return }
        let names = [request.headers["Host"], forwarded("Host").first].compactMap { $0.map { Authority($0) } }
        guard let name = names.first(where: { !$0.isLocal(orAmong: settings.allowedHosts) })?.host else { return }
        throw HTTPError(
            403, "Vitrine does not answer to the name \"\(name.prefix(255))\"; add it to server.allowed-hosts.")
    }

    /// Browsers say which site a request comes from. Other clients say nothing, and carry nobody's cookies unasked.
    func checkSite() throws(HTTPError) {
        guard !["GET", "HEAD"].contains(request.method), isCrossSite else { return }
        throw HTTPError(
            403,
            "Another site's page may not send this. If it is Vitrine's own, have the proxy pass the Host header on, "
                + "or send X-Forwarded-Host and be named in server.trusted-proxies.")
    }

    var isCrossSite: Bool { request.isCrossSite(host: host) }

    private var host: String? { forwarded("Host").first ?? request.headers["Host"] }

    private func forwarded(_ name: String) -> [String] {
        isForwarded ? request.headers.list("X-Forwarded-" + name) : []
    }
}
