/// Something that goes into the audit log. Nothing in it may be a secret.
package struct Deed {
    package enum Kind: String {
        case signIn = "sign-in"
        case signInRefused = "sign-in-refused"
        case signOut = "sign-out"
        case signInEnded = "sign-in-ended"
        case action
        case actionSucceeded = "action-succeeded"
        case actionFailed = "action-failed"
        case actionRefused = "action-refused"
        case acknowledge
        case silence
        case silenceEnded = "silence-ended"
        case share
        case shareRevoked = "share-revoked"
        case displayPaired = "display-paired"
        case displayCommand = "display-command"
        case displayRevoked = "display-revoked"

        var sort: AuditLog.Sort {
            switch self {
            case .signIn, .signOut, .signInEnded: .signIn
            case .signInRefused, .actionRefused: .refusal
            default: .deed
            }
        }
    }

    let kind: Kind
    /// What it was done to, such as an action's name or a widget's id.
    let target: String?
    let detail: String?

    package init(_ kind: Kind, _ target: String? = nil, detail: String? = nil) {
        (self.kind, self.target, self.detail) = (kind, target, detail)
    }

    /// Which groups have arrived is the first thing to look at when someone misses a board.
    init(_ kind: Kind, inGroups groups: Set<String>) {
        self.init(kind, detail: groups.isEmpty ? "No groups" : "Groups: " + groups.sorted().joined(separator: ", "))
    }
}
