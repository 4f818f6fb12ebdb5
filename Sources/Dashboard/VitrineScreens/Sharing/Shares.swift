import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineFormats
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSupport

/// A share link, without its key.
package struct Share: Equatable {
    package let id: String
    let scope: BoardScope
    let created: Timestamp
    let expires: Timestamp?

    package var json: JSONObject {
        var json: JSONObject = [
            "id": .string(id), "board": .string(scope.board),
            "widgets": scope.widgets.map { .array($0.map(JSON.string)) } ?? nil,
            "created": .integer(created), "expires": JSON(expires),
        ]
        (json["choice"], json["allowOthers"]) = (scope.choice.map(JSON.string), scope.allowsOthers.map(JSON.bool))
        return json
    }
}

/// A link that has just been made. Its route holds its key, and cannot be had again.
package struct NewShare {
    package let share: Share
    package let route: Route

    var json: JSON { ["id": .string(share.id), "route": .string(route.description)] }
}

/// Makes, lists and revokes share links, for the API and the dialog alike.
package struct Shares {
    package let wall: Wall
    package let credentials: Credentials
    package let clock: Clock

    package var all: [Share] { credentials.all.compactMap(Share.init) }

    package func order(from json: JSON) throws(HTTPError) -> ShareOrder {
        try ShareOrder(json, wall: wall, now: clock.now())
    }

    package func make(_ order: ShareOrder, by admin: Author) -> Single<NewShare> {
        let making = order.fixedScope().flatMap { scope in
            credentials.issue(.share(scope), expires: order.expires).map { issued in
                NewShare(
                    share: Share(issued.credential, of: scope),
                    route: Destination.embed(Embed(scope: scope)).route(withKey: issued.secret))
            }
        }
        return admin.recording(making) { $0.share.deed(.share) }
    }

    package func revoke(_ id: String, by admin: Author) -> Single<Void> {
        guard let share = credentials[id].flatMap(Share.init) else {
            return .error(
                HTTPError(404, "There is no share link \(Suggestion.quoted(id)); GET /api/shares lists them."))
        }
        return admin.recording(credentials.revoke { $0.id == id }) { share.deed(.shareRevoked) }
    }
}

extension Share {
    fileprivate func deed(_ kind: Deed.Kind) -> Deed {
        let limits = [
            scope.widgets?.joined(separator: ", "), scope.choice, expires.map { "until \(DateText.iso($0))" },
        ]
        return Deed(kind, scope.board, detail: (["Link \(id)"] + limits.compactMap(\.self)).joined(separator: "; "))
    }

    fileprivate init(_ credential: Credential, of scope: BoardScope) {
        self.init(id: credential.id, scope: scope, created: credential.created, expires: credential.expires)
    }

    fileprivate init?(_ credential: Credential) {
        guard case .share(let scope) = credential.grant else { return nil }
        self.init(credential, of: scope)
    }
}
