import CVitrineJose
import VitrineJSON
import VitrineSupport

/// An ID token whose form has been read. Its claims are to be had only by verifying it.
struct IDToken {
    /// Those with public keys. Whoever knows the client's secret could sign with the others.
    private static let algorithms = ["RS", "PS", "ES"].flatMap { family in ["256", "384", "512"].map { family + $0 } }
    /// How far this clock may be behind the issuer's, in seconds.
    private static let leeway = 300.0

    private let algorithm: String
    private let keyID: JSON?
    private let claims: JSON
    private let signature: JSON

    init(_ text: String) throws(IssuerFailure) {
        let parts = text.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        let objects = parts.prefix(2).compactMap { [UInt8](base64URL: $0).flatMap { try? JSON(parsing: $0) }?.object }
        guard parts.count == 3, objects.count == 2 else { throw Self.refusal("is not a signed JSON Web Token") }
        (algorithm, keyID, claims) = (objects[0]["alg"]?.string ?? "none", objects[0]["kid"], .object(objects[1]))
        signature = ["protected": .string(parts[0]), "payload": .string(parts[1]), "signature": .string(parts[2])]

        guard algorithm.lowercased() != "none", !parts[2].isEmpty else { throw Self.refusal("is not signed") }
        guard Self.algorithms.contains(algorithm) else {
            throw Self.refusal(
                "is signed with the algorithm \(Suggestion.quoted(algorithm)), which is not accepted; have the issuer use RS256 or ES256"
            )
        }
        guard objects[0]["crit"] == .none else { throw Self.refusal("needs an extension that Vitrine does not know") }
    }

    func isSigned(byOneOf keys: [JSON]) -> Bool {
        keys.contains { key in
            // libjose would take a list of keys for a key, and does not hold every key to its algorithm.
            key["kty"]?.string == (algorithm.hasPrefix("ES") ? "EC" : "RSA") && key["keys"] == .none
                && key["alg"]?.string ?? algorithm == algorithm && (keyID == .none || key["kid"] == keyID)
                && jose_jws_is_signed(signature.text, key.text)
        }
    }

    /// `nonce` is nil for a renewal, which has none of its own.
    func verifiedClaims(keys: [JSON], issuer: String, clientID: String, nonce: String?, now: Timestamp)
        throws(IssuerFailure) -> JSON
    {
        var library = LibJose()
        guard load_LibJose(&library) else {
            throw .unreachable("The ID token cannot be verified, since this server lacks libjose; install libjose0.")
        }
        guard isSigned(byOneOf: keys) else { throw Self.refusal("has a signature that none of the issuer's keys made") }
        guard claims["iss"]?.string == issuer else {
            throw Self.refusal("is from another issuer, \(Suggestion.quoted(claims["iss"]?.string ?? ""))")
        }
        let audience = claims["aud"].map { $0.array ?? [$0] } ?? []
        guard audience.contains(.string(clientID)), claims["azp"]?.string ?? clientID == clientID else {
            throw Self.refusal("is for another client: its audience is not the client-id in access.oidc")
        }
        let seconds = Double(now) / 1000
        guard let expiry = claims["exp"]?.double else { throw Self.refusal("does not say when it expires") }
        guard seconds < expiry else { throw Self.refusal("has expired; if that happens again, compare the two clocks") }
        guard claims["nbf"]?.double ?? 0 <= seconds + Self.leeway else {
            throw Self.refusal("is not valid yet; compare the two clocks")
        }
        guard nonce == nil || claims["nonce"]?.string == nonce else {
            throw Self.refusal("was made for another sign-in: its nonce is wrong")
        }
        guard claims["sub"]?.string?.isEmpty == false else { throw Self.refusal("names nobody") }
        return claims
    }

    private static func refusal(_ predicate: String) -> IssuerFailure { .refused("The ID token \(predicate).") }
}
