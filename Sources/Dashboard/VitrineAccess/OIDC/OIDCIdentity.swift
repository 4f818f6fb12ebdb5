import VitrineJSON
import VitrineSupport

/// What an issuer has said of someone. It is stored as it is.
struct OIDCIdentity: Equatable, Codable {
    let subject: String
    let name: String
    let groups: Set<String>
    /// Of their mail address, if the issuer has verified that.
    let verifiedDomain: String?
}

extension OIDCIdentity {
    /// Of what several sets of claims say, the first counts.
    init(subject: String, claims: [JSON], issuer: String, groupsClaim: String) {
        let names = ["preferred_username", "email", "name"].flatMap { key in claims.compactMap { $0[key]?.string } }
        // An address and the word on it must come from the same place. Cognito gives that word as text.
        let verified = claims.first { [true, "true"].contains($0["email_verified"]) }
        let domain = verified?["email"]?.string?.domainOfMailAddress
        // Anyone who once had a firm's address may have a private Google account on it. Only the firm's own have `hd`.
        let isPrivate = issuer == "https://accounts.google.com" && verified?["hd"] == .none && domain != "gmail.com"
        self.init(
            subject: subject, name: (names.first { !$0.stripped.isEmpty } ?? subject).cut(to: 200).onOneLine,
            groups: claims.lazy.compactMap { $0.groups(at: groupsClaim) }.first ?? [],
            verifiedDomain: isPrivate ? nil : domain)
    }
}

extension JSON {
    /// Nil if these claims have no such one. Its name may have dots of its own, as Auth0's addresses do.
    func groups(at claim: String) -> Set<String>? {
        let nested = claim.split(separator: ".").reduce(Optional(self)) { $0?[String($1)] }
        guard let value = self[claim] ?? nested, !value.isNull else { return nil }
        return Set(value.object.map { Array($0.keys) } ?? (value.array ?? [value]).compactMap(\.string))
    }
}

extension String {
    /// Only ASCII letters are folded, since the Kelvin sign's lower case is a k.
    fileprivate var domainOfMailAddress: String? {
        guard let at = utf8.lastIndex(of: UInt8(ascii: "@")) else { return nil }
        let domain = String(decoding: utf8[at...].dropFirst(), as: UTF8.self)
        return domain.utf8.allSatisfy(Unicode.ASCII.isASCII) ? domain.lowercased() : nil
    }
}
