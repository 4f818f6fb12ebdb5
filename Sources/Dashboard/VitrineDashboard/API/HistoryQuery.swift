import VitrineFormats
import VitrineHTTP
import VitrineJSON
import VitrineStore
import VitrineSupport

/// A request for a widget's past values, and how its answer is written.
struct HistoryQuery: Sendable {
    private enum Format: String {
        case json, csv
    }

    /// The most points of one series in an answer.
    static let limit = 1000
    private static let lastTime = 253_402_300_799_999

    let widget: String
    let from: Timestamp
    let to: Timestamp
    /// Naming a format asks for a file.
    private let download: Format?

    init(widget: String, _ query: [String: String], now: Timestamp) throws(HTTPError) {
        self.widget = widget
        download = query["format"].flatMap(Format.init)
        guard download != nil || query["format"] == nil else { throw HTTPError(400, "The format must be json or csv.") }
        let range = try Duration(range: query["range"] ?? "24h")
        guard query["range"] == nil || query["from"] == nil else {
            throw HTTPError(400, "Give either range or from, not both.")
        }
        to = try Self.time("to", in: query) ?? now
        from = try Self.time("from", in: query) ?? to - range.milliseconds
        guard from <= to else { throw HTTPError(400, "The time in from is after that in to; swap them.") }
    }

    private static func time(_ name: String, in query: [String: String]) throws(HTTPError) -> Timestamp? {
        guard let text = query[name] else { return nil }
        guard let time = Int(text) ?? DateText.milliseconds(parsing: text), (0...lastTime).contains(time) else {
            throw HTTPError(400, "The time in \(name) must be milliseconds since 1970, or like 2025-03-04T09:00:00Z.")
        }
        return time
    }

    var headers: Headers {
        var headers: Headers = [
            "Content-Type": download == .csv ? "text/csv; charset=utf-8" : "application/json",
            "Cache-Control": "no-store",
        ]
        headers["Content-Disposition"] = download.map { "attachment; filename=\"\(widget)-history.\($0.rawValue)\"" }
        return headers
    }

    func document(for series: [HistorySeries]) -> [UInt8] {
        guard download != .csv else { return Array(Self.csv(for: series).utf8) }
        let lines = series.map { ["name": .string($0.name), "points": .array($0.points.map(Self.json))] as JSON }
        return (["id": .string(widget), "from": .integer(from), "to": .integer(to), "series": .array(lines)] as JSON)
            .bytes
    }

    private static func json(for point: HistoryPoint) -> JSON {
        [
            "time": .integer(point.time), "min": .number(point.min), "mean": .number(point.mean),
            "max": .number(point.max), "count": .integer(point.count),
        ]
    }

    private static func csv(for series: [HistorySeries]) -> String {
        var text = "time,series,min,mean,max,count\r\n"
        for line in series {
            let name = CSVCell.text(line.name)
            for point in line.points {
                let figures = [point.min, point.mean, point.max].map { JSON.number($0).text }.joined(separator: ",")
                text += "\(DateText.iso(point.time)),\(name),\(figures),\(point.count)\r\n"
            }
        }
        return text
    }
}
