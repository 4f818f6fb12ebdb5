import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: alertmanager`
struct AlertmanagerSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(30)

    private let endpoint: Endpoint
    private let parameters: [(name: String, value: String)]

    let traits = SourceTraits {
        ($0.rowsHaveLevels, $0.isOfPresent, $0.levelField) = (true, true, "level")
        $0.usualFigure = ("value", "firing")
    }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "Alertmanager's address."))
        let matcher = ConfigValue<String>.text.takingVariables(.promQL)
        let matchers = keys.optional(
            "matchers", .list(of: matcher, orOne: true), "Only alerts that match all of these, such as team=\"db\".")
        let receiver = keys.optional(
            "receiver", .text.takingVariables(.pattern), "Only alerts for receivers that match this pattern.")
        parameters =
            [("silenced", "false"), ("inhibited", "false")] + (matchers ?? []).map { ("filter", $0) }
            + (receiver.map { [("receiver", $0)] } ?? [])
    }

    func json(in context: SourceContext) -> Single<JSON> {
        let query = parameters.map { "\($0)=\(PercentCoding.encode($1))" }.joined(separator: "&")
        return context.client.send(endpoint.request(for: "api/v2/alerts?\(query)", timeout: context.timeout)).flatMap {
            response in
            if response.status == 400, let words = (try? JSON(parsing: Array(response.body.prefix(1000))))?.string {
                throw SourceError("Alertmanager says: \(words). Check \"matchers\" and \"receiver\".")
            }
            guard response.isSuccess || response.status == 404 else {
                throw response.failure(at: context.now())
            }
            return context.offload(size: response.body.count) {
                try Self.value(of: response.isSuccess ? response.body : [])
            }
        }
    }

    /// Whatever is not a list of alerts must not pass for an empty one.
    private static func value(of body: [UInt8]) throws -> JSON {
        guard let alerts = (try? JSON(parsing: body))?.array, alerts.allSatisfy({ $0["labels"]?.object != nil }) else {
            throw SourceError(
                "This is not Alertmanager's API. Check \"url\": its usual port is 9093, and Prometheus's 9090.")
        }
        let firing = alerts.map(FiringAlert.init).sorted {
            ($0.level, $0.start ?? 0, $1.title) > ($1.level, $1.start ?? 0, $0.title)
        }
        return [
            "value": .integer(firing.count), "level": .string((firing.first?.level ?? .ok).rawValue),
            "items": .array(firing.map(\.json)),
        ]
    }
}

private struct FiringAlert {
    /// They say where an alert has come from or how bad it is, and not what it is about.
    private static let unnamedLabels: Set = [
        "alertname", "instance", "severity", "job", "prometheus", "prometheus_replica", "endpoint", "metrics_path",
        "uid", "fstype",
    ]

    /// Its identity on the wall, so it depends on nothing but its own labels.
    let title: String
    let level: Level
    let start: Timestamp?
    private let alert: JSON

    /// One whose severity means nothing here is firing all the same.
    init(_ alert: JSON) {
        let labels = alert["labels"]?.object ?? [:]
        let others = labels.keys.sorted().filter { !Self.unnamedLabels.contains($0) }
        title = (["alertname", labels["instance"] == .none ? "job" : "instance"] + others).compactMap {
            labels[$0]?.string
        }.uniqued().joined(separator: " · ")
        self.alert = alert
        level = Level(alert: alert["labels"]?["severity"]).flatMap { $0 == .unknown ? nil : $0 } ?? .critical
        start = alert["startsAt"]?.string.flatMap(DateText.milliseconds(parsing:))
    }

    var json: JSON {
        let notes = alert["annotations"] ?? .null
        return [
            "name": .string(title), "level": .string(level.rawValue), "severity": alert["labels"]?["severity"] ?? .null,
            "detail": notes.first(of: "summary", "description", "message") ?? .null,
            "date": JSON(start.map { DateText.iso($0 / 1000 * 1000) }),
            "link": JSON(notes["runbook_url"]?.webLink ?? alert["generatorURL"]?.webLink),
            "labels": alert["labels"] ?? .null,
        ]
    }
}
