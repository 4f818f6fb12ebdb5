import VitrineFlow
import VitrineLoop
import VitrineSupport

/// One browser's trip to the issuer. All of it follows from a cookie of that browser's, so any node can finish what
/// another began, and strangers cost no memory.
struct SignInAttempt {
    static let lifetime = Duration.seconds(900)

    /// Its time, something random and where to return to.
    let cookie: String
    let started: Timestamp
    /// Always on this site, since it is read as a route and written anew.
    let next: Route

    var state: String { derived("state") }
    var nonce: String { derived("nonce") }
    var verifier: String { derived("verifier") }
    var challenge: String { verifier.sha256.base64URL }

    init(returningTo asked: String?, at now: Timestamp) {
        (started, next) = (now, Self.route(asked))
        cookie = "\(now).\(randomToken(bytes: 32)).\(Array(next.description.utf8).base64URL)"
    }

    init?(cookie: String) {
        let parts = cookie.split(separator: ".").map(String.init)
        guard parts.count == 3, let started = UInt64(parts[0]).flatMap(Int.init(exactly:)),
            let next = [UInt8](base64URL: parts[2])
        else { return nil }
        (self.cookie, self.started, self.next) = (cookie, started, Self.route(String(decoding: next, as: UTF8.self)))
    }

    /// Each tab has its own.
    static func cookieName(for state: String) -> String { "vitrine-attempt-" + state.digest.prefix(8) }

    private func derived(_ purpose: String) -> String { "\(purpose) \(cookie)".digest }

    private static func route(_ text: String?) -> Route {
        guard var route = text.flatMap(Route.init(parsing:)), route.path.first != "login" else { return "/" }
        route.query["key"] = nil
        return route.description.utf8.count <= Route.longest ? route : "/"
    }
}
