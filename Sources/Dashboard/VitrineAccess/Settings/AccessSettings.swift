import VitrineConfig
import VitrineSupport

/// The `access` section.
package struct AccessSettings {
    private enum Viewing: String, CaseIterable {
        case open, login
    }

    enum Role: String, CaseIterable {
        case viewer, admin
    }

    struct User {
        let hash: PasswordHash
        let role: Role
        let groups: Set<String>

        init(_ keys: ConfigKeys) {
            hash = keys.required("password-hash", .passwordHash, "What `vitrine password` prints for the password.")
            role = keys.optional("role", .choice(Role.self), "What the user may do; viewer if unset.") ?? .viewer
            groups = keys.optional("groups", .groups, "The groups that the user is in.") ?? []
        }
    }

    private struct Token {
        let secret: Located<String>
        var scope: TokenScope

        init(_ keys: ConfigKeys) {
            secret = keys.required("secret", .located(.secret), "What a client sends as its bearer token.")
            let patterns = keys.optional(
                "push", .list(of: .idPattern, orOne: true), "The ids that it may push to; * stands for anything.")
            scope = TokenScope(
                pushPatterns: patterns ?? [],
                reads: keys.optional("read", .bool, "Whether it may see everything that a viewer may.") ?? false,
                administers: keys.optional("admin", .bool, "Whether it may do everything.") ?? false,
                groups: keys.optional(
                    "groups", .groups, "The groups whose boards it may read and whose actions it may run.") ?? [])
            if scope.pushPatterns.isEmpty && !scope.reads && !scope.administers && scope.groups.isEmpty {
                keys.reject("this token may do nothing; give it push: [ids], read: true or admin: true")
            }
        }
    }

    package let isViewingOpen: Bool
    let users: [String: User]
    /// By the digests of their secrets.
    let tokens: [String: TokenScope]
    let adminGroups: Set<String>
    let oidc: OIDCSettings?
    private let locatedProxy: Located<ProxySettings>?

    var proxy: ProxySettings? { locatedProxy?.value }

    package init(_ keys: ConfigKeys) {
        isViewingOpen = keys.optional("viewing", .choice(Viewing.self), "Who may look; open if unset.") != .login
        adminGroups = keys.optional("admins", .groups, "The groups whose members are admins.") ?? []
        oidc = keys.optional("oidc", .section(OIDCSettings.init), "An OpenID Connect provider to sign in with.")
        locatedProxy = keys.optional(
            "proxy", .located(.section(ProxySettings.init)),
            "The headers in which a trusted proxy says who is signed in.")
        let users = keys.optional("users", .map(of: .section(User.init)), "Who can sign in, by name.") ?? []
        self.users = Dictionary(users.map { ($0.name, $0.value) }, uniquingKeysWith: { first, _ in first })

        var tokens: [String: TokenScope] = [:]
        for entry in keys.optional("tokens", .map(of: .section(Token.init)), "Tokens for scripts, by name.") ?? [] {
            var token = entry.value
            token.scope.name = entry.name
            if !token.scope.groups.isDisjoint(with: adminGroups) { token.scope.administers = true }
            if tokens.updateValue(token.scope, forKey: token.secret.value.digest) != nil {
                keys.reject(token.secret, "another token has the same secret; give each its own")
            }
        }
        self.tokens = tokens
    }

    package func check(_ keys: ConfigKeys, beside server: ServerSettings) {
        guard let locatedProxy, server.trustedProxies.isEmpty else { return }
        keys.reject(
            locatedProxy, "proxy: its headers are believed only from server.trusted-proxies; name the proxy there")
    }
}

extension ConfigValue where Value == PasswordHash {
    fileprivate static var passwordHash: Self {
        ConfigValue<String>.secret.map(placeholder: .unusable) { text in
            guard let hash = PasswordHash(text: text.stripped) else {
                throw ConfigFault(
                    "expected the whole line that `vitrine password` prints; keep it in single quotes, here and in a shell"
                )
            }
            return hash
        }
    }
}

extension ConfigValue where Value == String {
    fileprivate static var idPattern: Self {
        .parsed(placeholder: "*", expecting: "an id, or a pattern such as \"build-*\"") {
            $0.replacing("*", with: "x").isIdentifier ? $0 : nil
        }
    }
}
