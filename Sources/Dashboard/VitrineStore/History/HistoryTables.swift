import VitrineSupport

/// Changes the stored history. Samples and summaries share one table: a sample is a summary of one.
/// Its value is its `mean`. Its `min` and `max` mean nothing, and are written as 0, which takes SQLite no room.
struct HistoryTables {
    /// Past each age, a series keeps one point for each step. All in milliseconds.
    static let tiers: [(age: Int, step: Int)] = [
        (0, 1000), (hour + 10 * minute, minute), (48 * hour, 10 * minute), (31 * 24 * hour, hour),
    ]
    private static let minute = 60_000
    private static let hour = 60 * minute
    /// The newest points of a series stay as they were recorded, so a sparkline is the same after a restart.
    private static let untouchedPoints = 1000
    /// The mean is worked out 2^40 times smaller, so that its sum cannot overflow, and is kept between the extremes.
    private static let summary = """
        \(least), max(\(least), min(\(most), sum(mean / 1099511627776 * count) / sum(count) * 1099511627776)), \
        \(most), sum(count)
        """
    private static let (least, most) = ("min(iif(count = 1, mean, min))", "max(iif(count = 1, mean, max))")

    private let connection: Connection

    init(_ connection: Connection) {
        self.connection = connection
    }

    /// It makes the series if need be. An id may have been another's, whose batches then do not count.
    func id(of series: SeriesName) throws -> Int {
        let (widget, name) = (Connection.Value.text(series.widget), Connection.Value.text(series.name))
        try connection.run(
            "INSERT OR IGNORE INTO series (widget, name, filed) VALUES (?, ?, \(HistoryJournal.lastBatch))", widget,
            name)
        return try connection.integer("SELECT id FROM series WHERE widget = ? AND name = ?", widget, name)
    }

    func everySeries() throws -> [SeriesName] {
        try connection.query("SELECT widget, name FROM series ORDER BY id") {
            SeriesName(widget: $0.text(0), name: $0.text(1))
        }
    }

    func forget(widget: String) throws {
        try connection.run("DELETE FROM points WHERE series IN (SELECT id FROM series WHERE widget = ?)", .text(widget))
        try connection.run("DELETE FROM series WHERE widget = ?", .text(widget))
    }

    /// Adds all of a series' samples so far to its points.
    func file(_ samples: [Sample], under series: SeriesName) throws {
        guard !samples.isEmpty else { return }
        let id = Connection.Value.integer(try id(of: series))
        let insertion = """
            INSERT INTO points VALUES (?1, ?2, 0, ?3, 0, 1)
            ON CONFLICT DO UPDATE SET mean = ?3 WHERE count = 1 AND mean != ?3
            """
        try connection.run(insertion, forEach: samples) { [id, .integer($0.time), .real($0.value)] }
        try connection.run("UPDATE series SET filed = \(HistoryJournal.lastBatch) WHERE id = ?", id)
    }

    func rollUp(_ series: SeriesName, now: Timestamp, droppingBefore oldest: Timestamp) throws {
        let id = Connection.Value.integer(try id(of: series))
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
        ) { (point: HistoryPoint($0), first: $0.integer(5)) }
        try connection.run("DELETE FROM points WHERE series = ? AND time BETWEEN ? AND ?", forEach: summaries) {
            [series, .integer($0.first), .integer($0.point.time)]
        }
        try connection.run("INSERT INTO points VALUES (?, ?, ?, ?, ?, ?)", forEach: summaries.map(\.point)) {
            [series, .integer($0.time), .real($0.min), .real($0.mean), .real($0.max), .integer($0.count)]
        }
    }
}

extension HistoryPoint {
    /// From a row of time, minimum, mean, maximum and count.
    init(_ row: Connection.Row) {
        let (mean, count) = (row.real(2), row.integer(4))
        let (min, max) = count == 1 ? (mean, mean) : (row.real(1), row.real(3))
        self.init(time: row.integer(0), min: min, mean: mean, max: max, count: count)
    }
}
