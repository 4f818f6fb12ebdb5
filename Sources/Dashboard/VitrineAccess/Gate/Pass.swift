import VitrineHTTP

/// Names a credential that was proved, without its secret, so that its rights can be looked up again later.
enum Pass: Equatable {
    case token(digest: String)
    case stored(id: String)
    /// It holds for as long as that proxy is trusted, and its headers are read in that way.
    indirect case proxied(ProxiedUser, by: String, ProxySettings)

    /// Whether both stand for the same one, whose groups or whose way in may have changed at the proxy.
    func isSame(as other: Pass) -> Bool {
        guard case (.proxied(let one, _, _), .proxied(let other, _, _)) = (self, other) else { return self == other }
        return one.name == other.name
    }
}

extension Gate {
    /// The valid credentials of a request, the most deliberate first: bearer token, link's key, proxy, cookies.
    func passes(in request: Request) -> [Pass] {
        // A sign-in or a token is never taken from an address, which ends up in histories and logs.
        let link = request.linkKey.flatMap(credentials.credential).flatMap {
            Cookie(for: $0.grant) == .signIn ? nil : $0
        }
        let cookies = Cookie.allCases.flatMap { keys(in: $0, of: request) }.map { Pass.stored(id: $0.credential.id) }
        let others = [request.bearerToken.flatMap(pass), link.map { .stored(id: $0.id) }, proxiedPass(in: request)]
        return (others.compactMap { $0 } + cookies).filter { holder(of: $0) != nil }
    }

    func proxiedPass(in request: Request) -> Pass? {
        guard let proxy = access.proxy, server.trusts(request.peer) else { return nil }
        return proxy.user(in: request.headers).map { .proxied($0, by: request.peer, proxy) }
    }

    func pass(forToken token: String) -> Pass? {
        let pass = credentials.credential(forKey: token).map { Pass.stored(id: $0.id) } ?? .token(digest: token.digest)
        return holder(of: pass) == nil ? nil : pass
    }

    func keys(in cookie: Cookie, of request: Request) -> [Issued] {
        request.cookies(named: cookie.rawValue).compactMap { key in
            credentials.credential(forKey: key).flatMap {
                Cookie(for: $0.grant) == cookie ? Issued(credential: $0, secret: key) : nil
            }
        }
    }

    func cookieField(_ cookie: Cookie, keeping key: String?, for request: Request) -> String {
        Cookie.field(
            named: cookie.rawValue, keeping: key, for: cookie.lifetime, path: server.basePath,
            isSecure: provenance(of: request).isSecure)
    }
}
