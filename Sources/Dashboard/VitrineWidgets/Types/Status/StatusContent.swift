import VitrineFormats
import VitrineJSON
import VitrineStore
import VitrineSupport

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

/// How much of its samples a check was up. Time without samples counts as neither up nor down.
struct Uptime {
    static let stripLength = 48

    let percent: Double
    /// The share of each part of the range for which it was up.
    let strip: [Double?]

    var json: JSON { ["percent": .number(percent), "strip": .array(strip.map(JSON.init))] }

    init?(of series: HistorySeries, over range: ClosedRange<Timestamp>) {
        var slots = Array(repeating: (up: 0.0, count: 0.0), count: Self.stripLength)
        let span = max(range.upperBound - range.lowerBound, 1)
        for point in series.points {
            let slot = min(max((point.time - range.lowerBound) * Self.stripLength / span, 0), Self.stripLength - 1)
            slots[slot] = (slots[slot].up + point.mean * Double(point.count), slots[slot].count + Double(point.count))
        }
        let total = slots.reduce((up: 0.0, count: 0.0)) { ($0.up + $1.up, $0.count + $1.count) }
        guard total.count > 0 else { return nil }
        percent = 100 * total.up / total.count
        // Rounding must not turn a brief fault green.
        strip = slots.map { up, count in
            count > 0 ? min((up / count * 1000).rounded() / 1000, up < count - 1e-6 ? 0.999 : 1) : nil
        }
    }
}
