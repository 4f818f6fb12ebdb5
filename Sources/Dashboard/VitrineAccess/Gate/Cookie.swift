/// A browser can hold both, so that signing in on a screen does not unpair it.
enum Cookie: String, CaseIterable {
    case signIn = "vitrine"
    case display = "vitrine-display"

    /// Nil for a share link, which needs none.
    init?(for grant: Grant) {
        switch grant {
        case .signIn, .oidc: self = .signIn
        case .display: self = .display
        case .share: return nil
        }
    }

    /// For a display, the longest that browsers allow.
    var lifetime: Duration { .seconds((self == .signIn ? 30 : 400) * 86400) }

    /// The `Set-Cookie` field that keeps a value, or with nil removes it.
    static func field(named name: String, keeping value: String?, for lifetime: Duration, path: String, isSecure: Bool)
        -> String
    {
        let age = value == nil ? 0 : lifetime.components.seconds
        return "\(name)=\(value ?? ""); Path=\(path.isEmpty ? "/" : path); Max-Age=\(age); HttpOnly; SameSite=Lax"
            + (isSecure ? "; Secure" : "")
    }
}
