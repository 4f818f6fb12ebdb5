import VitrineFlow
import VitrineJSON
import VitrineSupport

/// What the API and the Displays tab say about a display.
package struct DisplayReport {
    /// What hides the playlist.
    enum Cover: String { case takeover, message }

    let id: String
    let name: String
    let isOnline: Bool
    let playlist: String
    /// Those with `allow` that it sees.
    let restrictedBoards: [String]
    /// Nil while nothing is due.
    let route: Route?
    let cover: Cover?
    let isPaused: Bool
    let lastSeen: Timestamp?
    let resolution: Resolution?

    package var isDark: Bool { route == nil && cover == nil }

    package var json: JSON {
        var json: JSONObject = [
            "id": .string(id), "name": .string(name), "online": .bool(isOnline), "playlist": .string(playlist),
            "route": JSON(route?.description), "cover": JSON(cover?.rawValue), "paused": .bool(isPaused),
            "lastSeen": JSON(lastSeen), "resolution": (try? JSON(encoding: resolution)) ?? .null,
        ]
        if !restrictedBoards.isEmpty { json["restrictedBoards"] = .array(restrictedBoards.map(JSON.string)) }
        return .object(json)
    }
}
