import VitrineJSON
import VitrineSources
import VitrineSupport

package enum Level: String, Comparable {
    case ok, unknown, warning, critical

    private var severity: Int { [.ok, .unknown, .warning, .critical].firstIndex(of: self) ?? 0 }

    package static func < (lhs: Level, rhs: Level) -> Bool { lhs.severity < rhs.severity }

    /// Reads the words that jobs and APIs use for a status, Smashing's `danger` among them.
    init?(word: JSON?) {
        switch word?.displayText.lowercased() {
        case "ok", "up", "true", "success", "passed", "healthy": self = .ok
        case "warning", "warn", "degraded": self = .warning
        case "critical", "danger", "down", "false", "error", "failed", "failure": self = .critical
        case "unknown": self = .unknown
        default: return nil
        }
    }
}

package struct Health: Equatable {
    package let level: Level
    package let isStale: Bool
    package let error: String?
    package let takeover: Takeover?

    package enum Takeover: String { case active, acknowledged }

    package var json: JSON {
        var health: JSONObject = ["level": .string(level.rawValue), "stale": .bool(isStale), "error": JSON(error)]
        if let takeover { health["takeover"] = .string(takeover.rawValue) }
        return .object(health)
    }
}

/// Everything that is known about a widget at one moment.
package struct WidgetState {
    /// The latest from its source, or what was pushed.
    package var reading = Reading.none
    package var content: WidgetContent?
    /// When the value behind `content` was sampled.
    package var updatedAt: Timestamp?
    /// Why the latest value could not be shown.
    var fault: String?
    package var isStale = false
    /// Whether this node is out of touch with its cluster, so that any value may be out of date.
    package var isCutOff = false
    package var takeover: Health.Takeover?

    package init() {}

    package var health: Health {
        let error = (reading.error ?? fault)?.cut()
        let isStale = isStale || (isCutOff && updatedAt != nil)
        // Old trouble is still trouble, but an old "ok" must not look green.
        let level = max(content?.level ?? .unknown, isStale || error != nil ? .unknown : .ok)
        return Health(level: level, isStale: isStale, error: error, takeover: takeover)
    }

    /// The same state with more keys in its data.
    func adding(_ extras: JSONObject) -> WidgetState {
        var state = self
        for (key, value) in extras { state.content?.data[key] = value }
        return state
    }
}
