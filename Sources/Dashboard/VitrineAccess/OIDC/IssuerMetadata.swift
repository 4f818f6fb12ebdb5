import VitrineClient
import VitrineJSON
import VitrineSupport

/// An issuer's discovery document.
struct IssuerMetadata {
    /// Exactly as its tokens have it.
    let issuer: String
    let authorizationURL: String
    let tokenURL: String
    let keysURL: String
    let userInfoURL: String?
    let scopes: [String]
    /// Whether the client's secret goes into the form, rather than into a header.
    let takesSecretInForm: Bool

    init(_ json: JSON, of expected: String) throws(IssuerFailure) {
        func address(_ key: String) throws(IssuerFailure) -> String {
            guard let url = json[key]?.string.flatMap({ WebURL($0) }), url.isPrivateChannel else {
                throw .unreachable("The issuer's discovery document has no https address in \(key).")
            }
            return url.text
        }
        issuer = json["issuer"]?.string ?? ""
        guard issuer.withoutFinalSlash == expected else {
            throw .unreachable(
                "The issuer calls itself \(Suggestion.quoted(issuer)); access.oidc.issuer must say the same.")
        }
        (authorizationURL, tokenURL) = (try address("authorization_endpoint"), try address("token_endpoint"))
        keysURL = try address("jwks_uri")
        userInfoURL = json["userinfo_endpoint"]?.string == nil ? nil : try address("userinfo_endpoint")
        scopes = json["scopes_supported"]?.array?.compactMap(\.string) ?? []
        let methods = json["token_endpoint_auth_methods_supported"]?.array ?? []
        takesSecretInForm = methods.contains("client_secret_post") && !methods.contains("client_secret_basic")
    }
}
