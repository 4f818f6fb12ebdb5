import VitrineFormats
import VitrineJSON

struct StatusContent: WidgetContent {
    struct Check {
        let name: String
        /// Among the records.
        let place: Int
        let level: Level
        let latency: Double?
        let detail: String?
        let certificateDays: Double?
        /// Whether its own source has not been heard of for too long.
        let isStale: Bool
        let route: String?
        let group: String?

        var json: JSONObject {
            var json: JSONObject = [
                "key": .string(name), "name": .string(name), "level": .string(level.rawValue),
                "latency": JSON(latency), "detail": JSON(detail), "certificateDays": JSON(certificateDays),
            ]
            if isStale { json["stale"] = true }
            (json["route"], json["group"]) = (route.map(JSON.string), group.map(JSON.string))
            return json
        }
    }

    enum Style: String, CaseIterable { case tiles, rows }

    let checks: [Check]
    let style: Style
    let records: Records
    var uptimes: [String: Uptime] = [:]
    /// The time that they are of, in milliseconds.
    var span: Int?

    var json: JSONObject {
        let checks = checks.map { check -> JSON in
            var (json, uptime) = (check.json, uptimes[check.name])
            (json["uptime"], json["strip"]) = (
                JSON(uptime?.percent), uptime.map { .array($0.strip.map(JSON.init)) } ?? .null
            )
            return .object(json)
        }
        var json: JSONObject = ["checks": .array(checks)]
        if style != .tiles { (json["style"], json["span"]) = (.string(style.rawValue), JSON(span)) }
        return json
    }
}

extension StatusContent: OfferedRows {
    func place(ofKey key: String) -> Int? { checks.map(\.name).index(ofUnrepeated: key).map { checks[$0].place } }

    func label(of place: Int) -> String { checks.first { $0.place == place }?.name ?? "" }

    func place(ofFinding name: String) -> Int? { place(ofKey: name) }
}
