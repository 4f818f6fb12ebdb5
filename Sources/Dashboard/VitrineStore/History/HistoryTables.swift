import VitrineSupport

/// The SQL behind ``History``. Samples and summaries share one table: a sample is a summary of one.
struct HistoryTables {
    /// Past each age, a series keeps one point for each step. All in milliseconds.
    private static let tiers: [(age: Int, step: Int)] = [
        (0, 1000), (hour + 10 * minute, minute), (48 * hour, 10 * minute), (31 * 24 * hour, hour),
    ]
    private static let minute = 60_000
    private static let hour = 60 * minute
    /// The newest points of a series stay as they were recorded, so a sparkline is the same after a restart.
    private static let untouchedPoints = 1000
    /// A widget whose series keep changing their names answers with those that were written last.
    private static let seriesPerQuery = 512

    /// The mean is worked out 2^40 times smaller, so that its sum cannot overflow, and is kept between the extremes.
    private static let summary = """
        min(min), max(min(min), min(max(max), sum(mean / 1099511627776 * count) / sum(count) * 1099511627776)), \
        max(max), sum(count)
        """

    private let connection: Connection

    init(_ connection: Connection) {
        self.connection = connection
    }

    func write(_ batch: HistoryBatch) throws {
        for widget in batch.forgotten {
            try connection.run(
                "DELETE FROM points WHERE series IN (SELECT id FROM series WHERE widget = ?)", .text(widget))
            try connection.run("DELETE FROM series WHERE widget = ?", .text(widget))
        }
        for series in batch.series where !series.samples.isEmpty {
            let (widget, name) = (Connection.Value.text(series.widget), Connection.Value.text(series.name))
            try connection.run("INSERT OR IGNORE INTO series (widget, name) VALUES (?, ?)", widget, name)
            let id = try connection.integer("SELECT id FROM series WHERE widget = ? AND name = ?", widget, name)
            let insertion = """
                INSERT INTO points VALUES (?1, ?2, ?3, ?3, ?3, 1)
                ON CONFLICT DO UPDATE SET min = ?3, mean = ?3, max = ?3 WHERE count = 1 AND mean != ?3
                """
            try connection.run(insertion, forEach: series.samples) {
                [.integer(id), .integer($0.time), .real($0.value)]
            }
        }
    }

    // MARK: Queries

    func samples(
        of widget: String, from start: Timestamp, to end: Timestamp, notBefore oldest: Timestamp, limit: Int
    ) throws -> [HistorySeries] {
        // Within these bounds no difference of two times overflows.
        let (start, end) = (max(start, .min / 4), min(end, .max / 4))
        guard start <= end, limit > 0 else { return [] }
        let (first, last) = (Connection.Value.integer(max(start, oldest)), Connection.Value.integer(end))
        let series = try series(of: widget)
        let fits = try series.allSatisfy {
            try connection.integer(
                "SELECT 1 FROM points WHERE series = ? AND time BETWEEN ? AND ? LIMIT 1 OFFSET ?",
                .integer($0.id), first, last, .integer(limit)) == 0
        }
        let step = fits ? 1 : max(1, (end - start - 1) / limit + 1)
        let lastSpan = fits ? Int.max : limit - 1
        return try collect(series) { id in
            try connection.query(
                """
                SELECT ?4 + min((time - ?4) / ?5, ?6) * ?5 AS span, \(Self.summary) FROM points
                WHERE series = ?1 AND time BETWEEN ?2 AND ?3 GROUP BY span ORDER BY span
                """, .integer(id), first, last, .integer(start), .integer(step), .integer(lastSpan), read: Self.point)
        }
    }

    func latest(of widget: String, limit: Int) throws -> [HistorySeries] {
        try collect(series(of: widget)) { id in
            try connection.query(
                "SELECT time, min, mean, max, count FROM points WHERE series = ? ORDER BY time DESC LIMIT ?",
                .integer(id), .integer(max(limit, 0)), read: Self.point
            ).reversed()
        }
    }

    private func series(of widget: String) throws -> [(id: Int, name: String)] {
        try connection.query(
            """
            SELECT id, name FROM series WHERE widget = ?
            ORDER BY (SELECT max(time) FROM points WHERE points.series = series.id) DESC LIMIT ?
            """, .text(widget), .integer(Self.seriesPerQuery)
        ) { (id: $0.integer(0), name: $0.text(1)) }.sorted { $0.id < $1.id }
    }

    private func collect(
        _ series: [(id: Int, name: String)], points: (Int) throws -> [HistoryPoint]
    ) rethrows -> [HistorySeries] {
        try series.map { HistorySeries(name: $0.name, points: try points($0.id)) }.filter { !$0.points.isEmpty }
    }

    private static func point(in row: Connection.Row) -> HistoryPoint {
        HistoryPoint(time: row.integer(0), min: row.real(1), mean: row.real(2), max: row.real(3), count: row.integer(4))
    }

    // MARK: Ageing

    func everySeries() throws -> [Int] {
        try connection.query("SELECT id FROM series") { $0.integer(0) }
    }

    func rollUp(series: Int, now: Timestamp, droppingBefore oldest: Timestamp) throws {
        let id = Connection.Value.integer(series)
        try connection.run("DELETE FROM points WHERE series = ? AND time < ?", id, .integer(oldest))
        try connection.run(
            "DELETE FROM series WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM points WHERE series = ?1)", id)
        let untouched = try connection.query(
            "SELECT time FROM points WHERE series = ? ORDER BY time DESC LIMIT 1 OFFSET ?",
            id, .integer(Self.untouchedPoints - 1)
        ) { $0.integer(0) }
        guard let untouchedFrom = untouched.first else { return }

        var start = oldest
        for (age, step) in Self.tiers.reversed() {
            let end = min(now - age, untouchedFrom) / step * step
            guard start < end else { continue }
            try merge(series: id, in: start..<end, step: step)
            start = end
        }
    }

    /// A summary takes the time of its last sample.
    private func merge(series: Connection.Value, in range: Range<Timestamp>, step: Int) throws {
        let summaries = try connection.query(
            """
            SELECT max(time), \(Self.summary), min(time) FROM points
            WHERE series = ? AND time >= ? AND time < ? GROUP BY time / ? HAVING count(*) > 1
            """, series, .integer(range.lowerBound), .integer(range.upperBound), .integer(step)
        ) { (point: Self.point(in: $0), first: $0.integer(5)) }
        try connection.run("DELETE FROM points WHERE series = ? AND time BETWEEN ? AND ?", forEach: summaries) {
            [series, .integer($0.first), .integer($0.point.time)]
        }
        try connection.run("INSERT INTO points VALUES (?, ?, ?, ?, ?, ?)", forEach: summaries.map(\.point)) {
            [series, .integer($0.time), .real($0.min), .real($0.mean), .real($0.max), .integer($0.count)]
        }
    }
}
