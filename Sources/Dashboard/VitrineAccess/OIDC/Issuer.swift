import VitrineClient
import VitrineJSON
import VitrineRx
import VitrineSupport

/// Speaks OpenID Connect to one provider. Every failure is an ``IssuerFailure``.
final class Issuer {
    struct Tokens {
        let access: String
        let refresh: String?
        let id: String?
    }

    let settings: OIDCSettings

    private let client: any HTTPClient
    private let clock: Clock
    private let discovery: KeptAnswer<IssuerMetadata>
    private let keySet: KeptAnswer<[JSON]>

    init(_ settings: OIDCSettings, client: any HTTPClient, clock: Clock) {
        (self.settings, self.client, self.clock) = (settings, client, clock)
        discovery = KeptAnswer(for: .seconds(60), on: clock.scheduler)
        keySet = KeptAnswer(for: .seconds(600), on: clock.scheduler)
    }

    /// Where to send a browser.
    func authorizationURL(for attempt: SignInAttempt, returningTo callback: String) -> Single<String> {
        metadata.map { [settings] metadata in
            let usual = ["profile", "email"] + ["groups", "offline_access"].filter(metadata.scopes.contains)
            let scopes = (["openid"] + (settings.scopes ?? usual).flatMap { $0.split(separator: " ").map(String.init) })
            let fields = [
                ("response_type", "code"), ("client_id", settings.clientID), ("redirect_uri", callback),
                ("scope", scopes.uniqued().joined(separator: " ")), ("state", attempt.state), ("nonce", attempt.nonce),
                ("code_challenge", attempt.challenge), ("code_challenge_method", "S256"),
            ]
            let url = metadata.authorizationURL
            return url + (url.contains("?") ? "&" : "?") + Self.form(fields + settings.parameters)
        }
    }

    func tokens(forCode code: String, of attempt: SignInAttempt, returnedTo callback: String) -> Single<Tokens> {
        tokens(for: [
            ("grant_type", "authorization_code"), ("code", code), ("redirect_uri", callback),
            ("code_verifier", attempt.verifier),
        ])
    }

    func tokens(renewing refreshToken: String) -> Single<Tokens> {
        tokens(for: [("grant_type", "refresh_token"), ("refresh_token", refreshToken)])
    }

    /// Who has just signed in.
    func identity(in tokens: Tokens, nonce: String) -> Single<OIDCIdentity> {
        guard let token = tokens.id else { return .error(IssuerFailure.refused("The issuer has sent no ID token.")) }
        return claims(in: token, nonce: nonce).flatMap { [self] in
            identity(of: $0["sub"]?.string ?? "", with: $0, accessToken: tokens.access)
        }
    }

    /// What the issuer says of them now. Nothing is carried over, since a claim that has gone is a group that was left.
    func identity(in tokens: Tokens, of subject: String) -> Single<OIDCIdentity> {
        (tokens.id.map { claims(in: $0, nonce: nil).map(JSON?.some) } ?? .just(.none))
            .flatMap { [self] in identity(of: subject, with: $0, accessToken: tokens.access) }
    }

    private func identity(of subject: String, with claims: JSON?, accessToken: String) -> Single<OIDCIdentity> {
        let isEnough = claims.map { $0.groups(at: settings.groupsClaim) != nil && $0["email_verified"] != .none }
        let further = isEnough == true ? .just([]) : userInfo(for: accessToken)
        return further.map { [settings] further in
            let all = [claims].compactMap(\.self) + further
            guard !all.isEmpty else { throw IssuerFailure.refused("The issuer has no way to renew a sign-in.") }
            guard all.allSatisfy({ $0["sub"]?.string == subject }) else {
                throw IssuerFailure.refused("The issuer has answered for another person.")
            }
            return OIDCIdentity(
                subject: subject, claims: all, issuer: settings.issuer, groupsClaim: settings.groupsClaim)
        }
    }

    /// A token that no known key has signed has the keys fetched again, since they rotate.
    private func claims(in text: String, nonce: String?) -> Single<JSON> {
        metadata.flatMap { [self] metadata in
            let token = try IDToken(text)
            let fetch = json(from: request(metadata.keysURL), called: "key set").map { set in
                guard let keys = set["keys"]?.array else {
                    throw IssuerFailure.unreachable("The issuer's key set has no keys.")
                }
                return Array(keys.prefix(100))
            }
            return keySet.value(if: token.isSigned, orElse: fetch).map { [self] keys in
                try token.verifiedClaims(
                    keys: keys, issuer: metadata.issuer, clientID: settings.clientID, nonce: nonce, now: clock.now())
            }
        }
    }

    // MARK: Requests

    private var metadata: Single<IssuerMetadata> {
        let fetch = json(
            from: request(settings.issuer + "/.well-known/openid-configuration"), called: "discovery document")
        return discovery.value(orElse: fetch.map { [settings] in try IssuerMetadata($0, of: settings.issuer) })
    }

    /// Empty if the issuer has no such endpoint.
    private func userInfo(for accessToken: String) -> Single<[JSON]> {
        metadata.flatMap { [self] metadata in
            guard var request = metadata.userInfoURL.map(request) else { return .just([]) }
            request.authorization = .bearer(accessToken)
            return json(from: request, called: "user-info endpoint", mayRefuse: true).map { [$0] }
        }
    }

    private func tokens(for grant: [(String, String)]) -> Single<Tokens> {
        metadata.flatMap { [self] metadata in
            var (request, fields) = (request(metadata.tokenURL), grant)
            if let secret = settings.clientSecret, !metadata.takesSecretInForm {
                request.authorization = .basic(
                    username: PercentCoding.encode(settings.clientID), password: PercentCoding.encode(secret))
            } else {
                fields +=
                    [("client_id", settings.clientID)] + (settings.clientSecret.map { [("client_secret", $0)] } ?? [])
            }
            // A code or a refresh token may be good only once, so it must not be sent again on a connection that died.
            (request.method, request.body, request.isSentOnce) = ("POST", Array(Self.form(fields).utf8), true)
            request.headers["Content-Type"] = "application/x-www-form-urlencoded"
            return json(from: request, called: "token endpoint", mayRefuse: true)
        }
        .map { reply in
            guard let access = reply["access_token"]?.string else {
                throw IssuerFailure.unreachable("The issuer's token endpoint has sent no token.")
            }
            return Tokens(access: access, refresh: reply["refresh_token"]?.string, id: reply["id_token"]?.string)
        }
    }

    private func request(_ url: String) -> ClientRequest {
        var request = ClientRequest(
            url: url, headers: ["Accept": "application/json"],
            certificateAuthorityFile: settings.certificateAuthorityFile, sizeLimit: 1 << 20, followsRedirects: false)
        request.tls = settings.tls
        return request
    }

    private func json(from request: ClientRequest, called name: String, mayRefuse: Bool = false) -> Single<JSON> {
        client.send(request).catch { throw IssuerFailure.unreachable("The issuer cannot be asked. \($0)") }.map {
            reply in
            let json = try? JSON(parsing: reply.body)
            if reply.isSuccess, let json, json.object != nil { return json }
            // The rest of the reply may echo a secret.
            let code = json?["error"]?.string.flatMap { $0.isIdentifier ? $0 : nil }
            let answer = "status \(reply.status)" + (code.map { " (\($0))" } ?? (reply.isSuccess ? " and no JSON" : ""))
            guard mayRefuse, [400, 401, 403].contains(reply.status),
                !["temporarily_unavailable", "server_error"].contains(code)
            else { throw IssuerFailure.unreachable("The issuer's \(name) has answered with \(answer).") }
            let advice = code == "invalid_client" ? " Check client-id and client-secret in access.oidc." : ""
            throw IssuerFailure.refused("The issuer's \(name) has refused, with \(answer).\(advice)")
        }
    }

    private static func form(_ fields: [(String, String)]) -> String {
        fields.map { "\(PercentCoding.encode($0))=\(PercentCoding.encode($1))" }.joined(separator: "&")
    }
}
