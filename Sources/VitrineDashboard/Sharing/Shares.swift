import VitrineAccess
import VitrineConfig
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx

/// A share link, without its key.
struct Share: Equatable {
    let id: String
    let excerpt: Excerpt
    let created: Timestamp
    let expires: Timestamp?

    var json: JSONObject {
        [
            "id": .string(id), "board": .string(excerpt.board),
            "widgets": excerpt.widgets.map { .array($0.map(JSON.string)) } ?? nil,
            "created": .integer(created), "expires": JSON(expires),
        ]
    }
}

/// Makes, lists and revokes share links, for the API and the dialog alike.
struct Shares {
    let wall: Wall
    let credentials: Credentials

    var all: [Share] { credentials.all.compactMap(Share.init) }

    /// Gives the link's route too, which holds its key and cannot be had again.
    func make(_ order: JSON) -> Single<(share: Share, route: Route)> {
        .deferred {
            let order = try ShareOrder(order, wall: wall)
            return credentials.issue(.share(order.excerpt), expires: order.expires).map { issued in
                var route = Embed(excerpt: order.excerpt).route
                route.query["key"] = issued.secret
                return (Share(issued.credential, of: order.excerpt), route)
            }
        }
    }

    func revoke(_ id: String) -> Single<Void> {
        guard credentials[id].flatMap(Share.init) != nil else {
            return .error(
                HTTPError(404, "There is no share link \(Suggestion.quoted(id)); GET /api/shares lists them."))
        }
        return credentials.revoke { $0.id == id }
    }
}

extension Share {
    fileprivate init(_ credential: Credential, of excerpt: Excerpt) {
        self.init(id: credential.id, excerpt: excerpt, created: credential.created, expires: credential.expires)
    }

    fileprivate init?(_ credential: Credential) {
        guard case .share(let excerpt) = credential.grant else { return nil }
        self.init(credential, of: excerpt)
    }
}
