import VitrineFormats
import VitrineJSON

package struct Health: Equatable {
    package let level: Level
    package let isStale: Bool
    package let error: String?
    package let takeover: Takeover?
    package let isSilenced: Bool

    package enum Takeover: String { case active, acknowledged }

    package var json: JSON {
        var health: JSONObject = ["level": .string(level.rawValue), "stale": .bool(isStale), "error": JSON(error)]
        if let takeover { health["takeover"] = .string(takeover.rawValue) }
        if isSilenced { health["silenced"] = true }
        return .object(health)
    }
}
