/// Someone who is signed in. Two of the same name are the same person only if one authenticator vouches for both.
package struct Person: Equatable {
    package enum Authenticator: String {
        case password, oidc, proxy
    }

    package let name: String
    let authenticator: Authenticator
    /// What an issuer knows them by. A name there may change, and may be anyone's.
    var subject: String?
    let groups: Set<String>
    let isAdmin: Bool

    /// Behind a proxy, the next request would sign them in again.
    package var canSignOut: Bool { authenticator != .proxy }
}
