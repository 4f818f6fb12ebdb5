import VitrineJSON
import VitrineSupport

/// What `vitrine watch` shows on a terminal: a row for each id, those in trouble first.
struct WatchTable {
    private struct Row {
        let id: String
        let level: String
        let isStale: Bool
        let updatedAt: Timestamp?
        let summary: String
    }

    /// Each level with its colour, from the worst.
    private static let levels: KeyValuePairs = ["critical": "1;31", "warning": "33", "unknown": "2", "ok": "32"]

    private let isColoured: Bool
    private var rows: [String: Row] = [:]
    /// Why the rows are not live.
    private var trouble: String? = "Connecting…"

    init(isColoured: Bool) {
        self.isColoured = isColoured
    }

    mutating func apply(_ news: EventFollower.News) {
        switch news {
        case .connected: (rows, trouble) = ([:], nil)
        case .lost(let reason): trouble = "\(reason) Trying again…"
        case .report(let report):
            guard let id = report["id"]?.string?.onOneLine else { return }
            let health = report["health"]
            rows[id] = Row(
                id: id, level: health?["level"]?.string?.onOneLine ?? "unknown", isStale: health?["stale"] == true,
                updatedAt: report["updatedAt"]?.int,
                summary: String((health?["error"]?.string ?? Self.summary(of: report)).prefix(500)).onOneLine)
        }
    }

    func lines(fitting size: (columns: Int, rows: Int), now: Timestamp) -> [String] {
        func rank(_ row: Row) -> Int { Self.levels.firstIndex { $0.key == row.level } ?? 0 }
        let shown = rows.values.sorted { (rank($0), $0.id) < (rank($1), $1.id) }.prefix(max(size.rows - 3, 1))
        let idWidth = max(shown.map(\.id.count).max() ?? 0, 2)
        func line(_ id: String, _ health: String, _ age: String, _ value: String, colour: String) -> String {
            let room = max(size.columns - idWidth - 27, 2)
            return [
                id.padded(to: idWidth), paint(health.padded(to: 15), colour), age.padded(to: 5),
                value.count > room ? value.prefix(room - 1) + "…" : value,
            ].joined(separator: "  ")
        }
        let body = shown.map { row in
            // Without a connection nothing is known, so nothing may look green.
            line(
                row.id, row.level + (row.isStale ? ", stale" : ""), Self.age(of: row.updatedAt, now: now), row.summary,
                colour: trouble == nil ? Self.levels[rank(row)].value : "2")
        }
        let count = shown.count < rows.count ? "Showing \(shown.count) of \(rows.count). " : ""
        let status = trouble.map { paint($0, "33") } ?? paint("Live. \(count)Ctrl-C quits.", "2")
        return [paint(line("ID", "HEALTH", "AGE", "VALUE", colour: "1"), "1")] + body + ["", status]
    }

    private func paint(_ text: String, _ colour: String) -> String {
        isColoured ? "\u{1B}[\(colour)m\(text)\u{1B}[0m" : text
    }

    private static func summary(of report: JSON) -> String {
        let lastPoint = report["points"]?.array?.last.map { $0["y"] ?? $0[1] ?? $0 }
        let figures = ["current", "value", "text", "displayedValue"].compactMap { report[$0] }
        if let figure = figures.first ?? lastPoint { return brief(figure) }
        if let rows = (report["items"] ?? report["comments"])?.array, !rows.isEmpty {
            return rows.prefix(20).map { row in
                let parts = ["label", "name", "value", "body"].compactMap { row[$0] }.filter { !$0.isNull }
                return (parts.isEmpty ? [row] : parts).map(brief).joined(separator: ": ")
            }.joined(separator: ", ")
        }
        let data =
            (report["values"] ?? report).object?.filter { !["id", "updatedAt", "health", "format"].contains($0.key) }
            ?? [:]
        return data.prefix(20).map { "\($0.key): \(brief($0.value))" }.joined(separator: ", ")
    }

    private static func brief(_ value: JSON) -> String {
        switch value {
        case .string(let text): text
        case .array(let items): "[\(items.count)]"
        case .object: "{…}"
        case .number(let number) where (1..<1e12).contains(abs(number)):
            JSON.number((number * 100).rounded() / 100).text
        default: value.text
        }
    }

    private static func age(of time: Timestamp?, now: Timestamp) -> String {
        guard let time else { return "-" }
        let seconds = (now - min(max(time, 0), now)) / 1000
        let (length, unit) = [(86_400, "d"), (3600, "h"), (60, "m")].first { seconds >= $0.0 } ?? (1, "s")
        return "\(seconds / length)\(unit)"
    }
}

extension String {
    fileprivate func padded(to width: Int) -> String { self + String(repeating: " ", count: max(width - count, 0)) }
}
