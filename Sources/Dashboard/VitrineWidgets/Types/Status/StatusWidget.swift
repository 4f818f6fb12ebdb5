import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore

struct StatusWidget: Widget {
    private static let stripLength = 48
    private static let mostChecks = 500
    /// What Docker, systemd and Kubernetes say of a service. Of a job in a list, "running" would be no verdict.
    private static let serviceStates: [String: Level] = [
        "running": .ok, "active": .ok, "online": .ok, "ready": .ok,
        "starting": .warning, "restarting": .warning, "paused": .warning, "pending": .warning,
        "exited": .critical, "dead": .critical, "stopped": .critical, "inactive": .critical, "offline": .critical,
        "unhealthy": .critical,
    ]

    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let sources: [SourceReference]
    let thresholds: Thresholds
    let keepsHistory: Bool
    private let items: FieldPath?
    private let range: Duration

    var takesSource: Bool { sources.isEmpty }

    init(_ keys: ConfigKeys, registry: SourceRegistry) {
        let inline = ConfigValue<SourceReference>.section { keys in
            let name = keys.required("name", .text, "What the check is called.")
            return .inline(SourceDefinition(keys, registry: registry), label: name)
        }
        let check = ConfigValue.either(scalar: .sourceName, section: inline)
        sources = keys.optional("checks", .list(of: check), "Sources' names, or sources that each have a name.") ?? []
        items = keys.optional("rows", .fieldPath, "With one source: the field that holds a list of checks.")
        range =
            keys.optional("range", .duration, "How far back its uptime strips reach; 24h if unset.") ?? .seconds(86400)
        thresholds = Thresholds(keys)
        keepsHistory = keys.keepsHistory
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        let isLoneCheck = items == nil && value.json["up"] != nil
        guard let all = isLoneCheck ? [value.json] : try value.rows(at: items), !all.isEmpty else {
            return nil
        }
        let rows = all.prefix(Self.mostChecks)
        let names = rows.map { $0.first(of: "name", "label", "title")?.displayText ?? "Status" }.madeUnique
        let checks = zip(names, rows).map { name, row -> JSON in
            [
                "key": .string(name), "name": .string(name), "level": .string(level(of: row).rawValue),
                "latency": JSON(row["latency"]?.numeric), "detail": JSON(Self.detail(of: row)),
                "certificateDays": JSON(row["certificateDays"]?.numeric), "uptime": nil, "strip": nil,
            ]
        }
        let measures = zip(names, rows).map { name, row in
            let level = Self.reportedLevel(of: row)
            return Measure(
                series: name, value: level == .unknown ? nil : level == .critical ? 0 : 1,
                time: sources.isEmpty ? nil : row["sampledAt"]?.int)
        }
        return WidgetContent(data: ["checks": .array(checks)], level: all.map(level).max() ?? .ok, measures: measures)
    }

    func states(of model: WidgetModel) -> Observable<WidgetState> {
        guard keepsHistory else { return model.states }
        let now = model.context.services.clock.now
        let uptimes = model.past(over: range, limit: Self.stripLength * 10).map { past in
            Dictionary(
                past.series.map { ($0.name, uptime(of: $0, until: now())) }, uniquingKeysWith: { first, _ in first })
        }
        return Observable.combineLatest(model.states, uptimes.startWith([:])) { state, uptimes in
            let checks = (state.content?.data["checks"]?.array ?? []).map { check -> JSON in
                var fields = check.object ?? [:]
                for (key, value) in uptimes[check["key"]?.string ?? ""] ?? [:] { fields[key] = value }
                return .object(fields)
            }
            return state.adding(["checks": .array(checks)])
        }
    }

    /// Thresholds apply to the latency, in milliseconds.
    private func level(of row: JSON) -> Level {
        max(Self.reportedLevel(of: row), thresholds.level(of: row["latency"] ?? nil))
    }

    private static func reportedLevel(of row: JSON) -> Level {
        let word = word(of: row)
        // Prometheus's `up` is 1 or 0.
        return Level(word: word) ?? serviceStates[word?.label?.lowercased() ?? ""]
            ?? [1: .ok, 0: .critical][word?.numeric ?? -1] ?? .unknown
    }

    private static func word(of row: JSON) -> JSON? { row.first(of: "level", "up", "status", "state", "value") }

    /// Its own, or else a word that says more than its level does.
    private static func detail(of row: JSON) -> String? {
        row["detail"]?.label ?? word(of: row).flatMap { Level(word: $0) == nil && $0.numeric == nil ? $0.label : nil }
    }

    private func uptime(of series: HistorySeries, until now: Int) -> JSONObject {
        var slots = Array(repeating: (up: 0.0, count: 0.0), count: Self.stripLength)
        let span = range.milliseconds
        for point in series.points {
            let index = (point.time - now + span) * Self.stripLength / span
            let slot = min(max(index, 0), Self.stripLength - 1)
            slots[slot] = (slots[slot].up + point.mean * Double(point.count), slots[slot].count + Double(point.count))
        }
        let total = slots.reduce((up: 0.0, count: 0.0)) { ($0.up + $1.up, $0.count + $1.count) }
        guard total.count > 0 else { return [:] }
        return [
            "uptime": .number(100 * total.up / total.count),
            "strip": .array(slots.map { $0.count > 0 ? .number(($0.up / $0.count * 1000).rounded() / 1000) : nil }),
        ]
    }
}
