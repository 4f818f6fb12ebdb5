import VitrineJSON

/// How well something is, from best to worst.
public enum Level: String, Comparable, Sendable {
    case ok, unknown, warning, critical

    /// What Docker, systemd and Kubernetes say of a service. Of a job in a list, "running" would be no verdict.
    private static let serviceStates = table([
        .ok: "running active online ready", .warning: "starting restarting paused pending",
        .critical: "exited dead stopped inactive offline unhealthy",
    ])
    private static let severities = table([
        .ok: "none info information informational notice low resolved inactive",
        .warning: "minor medium moderate average pending",
        .critical: "crit fatal emergency disaster page high major firing alerting",
    ])

    private var severity: Int {
        switch self {
        case .ok: 0
        case .unknown: 1
        case .warning: 2
        case .critical: 3
        }
    }

    /// Whether it is the less severe.
    public static func < (lhs: Level, rhs: Level) -> Bool { lhs.severity < rhs.severity }

    /// Reads the words that jobs and APIs use for a status, Smashing's `danger` among them.
    public init?(word: JSON?) {
        switch word?.displayText.stripped.lowercased() {
        case "ok", "up", "true", "success", "passed", "healthy": self = .ok
        case "warning", "warn", "degraded": self = .warning
        case "critical", "danger", "down", "false", "error", "failed", "failure": self = .critical
        case "unknown": self = .unknown
        default: return nil
        }
    }

    package init(ofCheck row: JSON) { self.init(service: row.statusWord) }

    /// Prometheus's `up` is 1 or 0.
    package init(service word: JSON?) {
        self =
            Level(word: word) ?? Level(serviceState: word) ?? [1: .ok, 0: .critical][word?.numeric ?? -1] ?? .unknown
    }

    package init?(serviceState word: JSON?) {
        guard let level = Self.serviceStates[word?.label?.stripped.lowercased() ?? ""] else { return nil }
        self = level
    }

    package init?(alert word: JSON?) {
        guard let level = Level(word: word) ?? Self.severities[word?.label?.stripped.lowercased() ?? ""] else {
            return nil
        }
        self = level
    }

    private static func table(_ words: [Level: String]) -> [String: Level] {
        Dictionary(
            uniqueKeysWithValues: words.flatMap { level, list in list.split(separator: " ").map { ("\($0)", level) } })
    }
}

extension JSON {
    /// What a row of a status says of itself.
    package var statusWord: JSON? { first(of: "level", "up", "status", "state", "value") }
}
