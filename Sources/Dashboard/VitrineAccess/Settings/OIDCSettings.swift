import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineSupport

/// The `access.oidc` section.
struct OIDCSettings {
    let issuer: String
    let clientID: String
    /// Nil for a public client.
    let clientSecret: String?
    /// What the login page calls it.
    let title: String
    let scopes: [String]?
    let parameters: [(String, String)]
    let groupsClaim: String
    let allowedGroups: Set<String>?
    let allowedDomains: Set<String>?
    let renewal: Duration
    let certificateAuthorityFile: String?
    let tls: TLSOptions
    let fingerprint: JSON

    init(_ keys: ConfigKeys) {
        issuer = keys.required("issuer", .issuer, "The provider's address, as its ID tokens have it.")
        clientID = keys.required("client-id", .text, "What the provider knows Vitrine by.")
        clientSecret =
            keys.optional("client-secret", .secret, "That client's secret, unless it is a public one.")?
            .stripped
        title = keys.optional("title", .text, "The provider's name on the login page.") ?? "single sign-on"
        scopes = keys.optional(
            "scopes", .list(of: .text, orOne: true),
            "What to ask for besides openid. If unset: profile, email, and groups and offline_access where offered.")
        let further = keys.optional(
            "parameters", .map(of: .text, keys: .parameterName), "Further parameters of the request to sign in.")
        parameters = (further ?? []).map { ($0.name, $0.value) }
        groupsClaim =
            keys.optional("groups-claim", .text, "The claim that lists groups, or a dotted path; groups if unset.")
            ?? "groups"
        allowedGroups = keys.allowedGroups("The groups whose members may sign in.")
        allowedDomains = keys.limit(
            "allow-domains", to: ConfigValue<[String]>.list(of: .mailDomain, orOne: true).map { Set($0) },
            "The domains whose verified mail addresses may sign in.")
        renewal = keys.renewal
        (certificateAuthorityFile, tls) = (keys.certificateAuthorityFile, TLSOptions(keys))
        fingerprint = keys.fingerprint
    }

    /// Sign-ins hold only for as long as this stays the same.
    var client: String { "\(clientID) at \(issuer)" }

    /// Either limit is enough, and without any the issuer's word is.
    func admits(groups: Set<String>, verifiedDomain: String?) -> Bool {
        allowedGroups == nil && allowedDomains == nil || allowedGroups?.isDisjoint(with: groups) == false
            || verifiedDomain.map { allowedDomains?.contains($0) == true } == true
    }
}

extension WebURL {
    /// Whether secrets and keys can be trusted to it.
    var isPrivateChannel: Bool { scheme == "https" || isLoopback }
}

extension ConfigValue where Value == String {
    fileprivate static var issuer: Self {
        url.validated("an issuer on another machine needs https") { WebURL($0)?.isPrivateChannel == true }
            .validated("give it without a query or a password") { !$0.contains(where: "?#@".contains) }
            .map { $0.replacing("/.well-known/openid-configuration", with: "").withoutFinalSlash }
    }

    fileprivate static var mailDomain: Self {
        parsed(placeholder: "", expecting: "a domain such as example.com") { text in
            let domain = String(text.trimmingPrefix("@")).lowercased()
            return !domain.isEmpty && domain.allSatisfy { $0.isLetter || $0.isNumber || ".-".contains($0) }
                ? domain : nil
        }
    }

    fileprivate static var parameterName: Self {
        let own = ["response_type", "response_mode", "client_id", "redirect_uri", "scope", "state", "nonce"]
        return text.validated("Vitrine sets that one itself") { !own.contains($0) && !$0.hasPrefix("code_challenge") }
    }
}
