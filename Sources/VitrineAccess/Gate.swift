import VitrineHTTP
import VitrineLoop

/// Something that a request may or may not do.
package enum Permission: Equatable, Sendable {
    /// Changing or forgetting an id's data.
    case push(id: String)
    case reloadPages
}

/// The one check of what a request may do. Where it comes from counts for nothing: a proxy makes everyone look local.
package final class Gate {
    private let adminToken: String

    package init(adminToken: String) {
        self.adminToken = adminToken
    }

    /// Throws the refusal unless the request's bearer token, or the one that its body held, allows it.
    package func require(_: Permission, of request: Request, tokenInBody: String? = nil) throws(HTTPError) {
        let offered = [request.bearerToken, tokenInBody].compactMap { $0 }
        guard !offered.isEmpty else {
            throw HTTPError(
                401, #"This needs a token; send "Authorization: Bearer TOKEN", or "auth_token" in the JSON body."#)
        }
        guard offered.contains(where: { constantTimeEquals($0, adminToken) }) else {
            throw HTTPError(
                401,
                "The token is wrong; use the server's VITRINE_TOKEN, or else the admin-token file in its data folder.")
        }
    }
}

extension Request {
    /// The token of an `Authorization: Bearer` header. Other schemes belong to proxies.
    package var bearerToken: String? {
        let words = (headers["Authorization"] ?? "").split(separator: " ", maxSplits: 1)
        guard words.count == 2, words[0].lowercased() == "bearer" else { return nil }
        return String(words[1].drop { $0 == " " })
    }
}
