import VitrineClient
import VitrineFlow
import VitrineHTTP
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// Signs people in through the OpenID Connect provider in `access.oidc`, and has their sign-ins renewed.
package final class SingleSignOn {
    private static let path = "/login/oidc"
    /// Anyone can have the issuer asked, so only that many requests wait for it.
    private static let mostWaiting = 64

    private let gate: Gate
    private let log: Log
    private let replies: UsedReplies
    private let exchanges = TurnQueue(width: 8)
    private var issuer: Issuer?
    private let disposeBag = DisposeBag()

    package init(gate: Gate, client: any HTTPClient, store: any Store, peers: any Peers, log: Log) {
        (self.gate, self.log, replies) = (gate, log, UsedReplies(store: store, clock: gate.clock))
        let issuers = gate.accessStates.map(\.oidc).distinctUntilChanged { $0?.fingerprint == $1?.fingerprint }
            .map { $0.map { Issuer($0, client: client, clock: gate.clock) } }.share(replay: 1)
        issuers.subscribe(with: self) { $0.issuer = $1 }.disposed(by: disposeBag)
        Renewals(gate: gate, log: log).run(asking: issuers, among: peers).disposed(by: disposeBag)
    }

    package func addRoutes(to routes: Routes) {
        routes.get(Self.path, requires: .nothing, leave)
        routes.get(Self.path + "/callback", requires: .nothing, comeBack)
    }

    private func leave(_ request: Request) throws -> Single<Response> {
        let issuer = try requireIssuer()
        let attempt = SignInAttempt(returningTo: request.query["next"], at: gate.clock.now())
        // The issuer returns to the public address, where a cookie for any other would be missing.
        guard baseURL(for: request) == gate.baseURL(for: request) || request.query["moved"] != nil else {
            return .just(.redirect(to: baseURL(for: request) + Self.route(next: attempt.next) + "&moved=1"))
        }
        return issuer.authorizationURL(for: attempt, returningTo: callback(for: request))
            .map { [self] in Response.redirect(to: $0).with(header: "Set-Cookie", cookie(of: attempt, for: request)) }
            .catch { [self] in .just(page(for: $0, next: attempt.next)) }
    }

    private func comeBack(_ request: Request) throws -> Single<Response> {
        let (issuer, state) = (try requireIssuer(), request.query["state"] ?? "")
        let attempt = request.cookies(named: SignInAttempt.cookieName(for: state))
            .compactMap(SignInAttempt.init(cookie:)).first { constantTimeEquals($0.state, state) }
        let signingIn = Single<Issued>.deferred { [self] in
            let (attempt, code) = try check(request, of: attempt)
            return exchanges.run(signIn(with: code, of: attempt, at: issuer, for: request))
        }
        return signingIn.map { [self] issued in
            var response = Response.redirect(to: gate.server.basePath + (attempt?.next ?? "/").description)
            response.headers.add("Set-Cookie", gate.cookieField(.signIn, keeping: issued.secret, for: request))
            if let attempt { response.headers.add("Set-Cookie", cookie(of: attempt, for: request, isOver: true)) }
            return response
        }
        .catch { [self] error in
            // Whoever has not begun a sign-in has not been refused one.
            if attempt != nil, !(error is NotAdmitted) { noteRefusal(of: .stranger, "\(error)", for: request) }
            return .just(page(for: error, next: attempt?.next ?? "/"))
        }
    }

    private func check(_ request: Request, of attempt: SignInAttempt?) throws -> (SignInAttempt, code: String) {
        try replies.requireUnused(request.query["state"] ?? "")
        guard let attempt else {
            throw HTTPError(
                400, "This reply belongs to no sign-in that this browser has begun lately. Signing in needs cookies.")
        }
        guard abs(gate.clock.now() - attempt.started) < SignInAttempt.lifetime.milliseconds else {
            throw HTTPError(400, "The sign-in has taken longer than \(SignInAttempt.lifetime.inWords).")
        }
        if let error = request.query["error"] {
            let words = request.query["error_description"].map { "\(error): \($0)" } ?? error
            throw IssuerFailure.refused("The issuer has not signed you in (\(words.cut(to: 300))).")
        }
        guard let code = request.query["code"] else { throw HTTPError(400, "The issuer's reply has no code.") }
        guard exchanges.count < Self.mostWaiting else {
            throw HTTPError(503, "Too many people are signing in. Try again shortly.")
        }
        return (attempt, code)
    }

    private func signIn(with code: String, of attempt: SignInAttempt, at issuer: Issuer, for request: Request)
        -> Single<Issued>
    {
        issuer.tokens(forCode: code, of: attempt, returnedTo: callback(for: request)).flatMap { [self] tokens in
            issuer.identity(in: tokens, nonce: attempt.nonce).flatMap { [self] identity in
                let holder = Rights.Holder.user(gate.person(identity))
                guard issuer.settings.admits(groups: identity.groups, verifiedDomain: identity.verifiedDomain) else {
                    let refusal = NotAdmitted(name: identity.name, settings: issuer.settings)
                    noteRefusal(of: holder, refusal.description, for: request)
                    throw refusal
                }
                let record = OIDCSignIns.Record(
                    client: issuer.settings.client, identity: identity, confirmed: gate.clock.now(),
                    token: gate.oidcSignIns.key.seal(tokens.refresh ?? tokens.access), canRefresh: tokens.refresh != nil
                )
                // Signing out would not reach a sign-in whose cookie this one has replaced.
                let replaced = gate.keys(in: .signIn, of: request).map(\.credential.id)
                let keeping = replies.use(attempt.state).flatMap { [gate] in
                    gate.credentials.revoke { replaced.contains($0.id) }
                }.flatMap { [self] in keep(record) }

                return Author(holder, at: gate.address(of: request), in: gate.audit)
                    .recording(keeping) { _ in Deed(.signIn, inGroups: identity.groups) }
            }
        }
    }

    private func keep(_ record: OIDCSignIns.Record) -> Single<Issued> {
        gate.credentials.issue(.oidc, expires: gate.clock.now() + Cookie.signIn.lifetime.milliseconds)
            .flatMap { [gate] issued in gate.oidcSignIns.save(record, for: issued.credential.id).map { issued } }
    }

    private func noteRefusal(of holder: Rights.Holder, _ cause: String, for request: Request) {
        let address = gate.address(of: request)
        log.warning("A sign-in from \(address) failed. \(cause.onOneLine)")
        Author(holder, at: address, in: gate.audit).note(Deed(.signInRefused, detail: cause))
    }

    private func requireIssuer() throws(HTTPError) -> Issuer {
        guard let issuer else { throw HTTPError(404, "There is no single sign-on here; access.oidc sets it up.") }
        return issuer
    }

    // MARK: Addresses and replies

    /// Where a sign-in begins that is to end at `next`.
    package static func route(next: Route) -> String { path + "?next=" + PercentCoding.encode(next.description) }

    private func baseURL(for request: Request) -> String { gate.server.publicURL ?? gate.baseURL(for: request) }

    private func callback(for request: Request) -> String { baseURL(for: request) + Self.path + "/callback" }

    private func cookie(of attempt: SignInAttempt, for request: Request, isOver: Bool = false) -> String {
        Cookie.field(
            named: SignInAttempt.cookieName(for: attempt.state), keeping: isOver ? nil : attempt.cookie,
            for: SignInAttempt.lifetime, path: gate.server.basePath + Self.path,
            isSecure: gate.provenance(of: request).isSecure)
    }

    private func page(for error: any Error, next: Route) -> Response {
        RefusalPage(error, basePath: gate.server.basePath, next: next).response
    }
}

extension Response {
    fileprivate static func redirect(to address: String) -> Response {
        Response(status: 303, headers: ["Location": address, "Cache-Control": "no-store"])
    }
}
