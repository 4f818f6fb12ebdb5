import VitrineSupport

/// What a stored credential stands for.
package enum Grant: Equatable, Codable {
    /// `seal` is a digest of what the password was checked against, so that a new password ends old sign-ins.
    case signIn(name: String, seal: String)
    /// A sign-in through the issuer, which has a record of its own under the same id.
    case oidc
    case share(BoardScope)
    case display(id: String)
}

/// A sign-in, a share link or a display's credential, as it is stored. It holds nothing that could be presented.
package struct Credential: Equatable, Codable {
    enum Proof: Equatable, Codable {
        /// The digest of its key.
        case key(digest: String)
        /// It has no key yet, only the digest of a claim that can be traded for one.
        case claim(digest: String, until: Timestamp)
    }

    /// No secret.
    package let id: String
    package let grant: Grant
    package let created: Timestamp
    package let expires: Timestamp?
    var proof: Proof

    var isClaimed: Bool {
        if case .key = proof { true } else { false }
    }

    func hasExpired(at now: Timestamp) -> Bool { expires.map { $0 <= now } ?? false }
}

/// A credential with the secret that proves it, which is known only now.
package struct Issued {
    package let credential: Credential
    package let secret: String
}
