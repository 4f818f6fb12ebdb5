import VitrineSupport

/// Answers a query about one widget, from its stored points and its recent samples together.
struct HistoryReader {
    private struct Series {
        let name: String
        /// Nil if none of it is stored.
        var id: Int?
    }

    /// A widget whose series keep changing their names answers with those that were written last.
    private static let seriesPerQuery = 512

    let widget: String
    let recent: Samples
    /// Nil while what is stored is about to be forgotten.
    let connection: Connection?
    /// The name of the one series that is wanted, if not all are.
    var only: String?

    func samples(from start: Timestamp, to end: Timestamp, notBefore oldest: Timestamp, limit: Int) throws
        -> [HistorySeries]
    {
        // Within these bounds no difference of two times overflows.
        let (start, end) = (max(start, .min / 4), min(end, .max / 4))
        guard max(start, oldest) <= end, limit > 0 else { return [] }
        let (series, span) = (try series(), max(start, oldest)...end)
        var raw: [[HistoryPoint]] = []
        for one in series {
            let points = try points(of: one, in: span, newest: min(limit, .max - 1) + 1)
            guard points.count <= limit else { break }
            raw.append(points)
        }
        guard raw.count < series.count else { return Self.named(raw, as: series) }
        let step = max(1, (end - start - 1) / limit + 1)
        let summaries = try series.map { one in
            try points(of: one, in: span, newest: .max).summed { start + min(($0 - start) / step, limit - 1) * step }
        }
        return Self.named(summaries, as: series)
    }

    func latest(limit: Int) throws -> [HistorySeries] {
        let series = try series()
        return Self.named(try series.map { try points(of: $0, in: .min ... .max, newest: max(limit, 0)) }, as: series)
    }

    private static func named(_ points: [[HistoryPoint]], as series: [Series]) -> [HistorySeries] {
        zip(series, points).filter { !$1.isEmpty }.map { HistorySeries(name: $0.name, points: $1) }
    }

    /// In order of first appearance.
    private func series() throws -> [Series] {
        let query = """
            SELECT name, id, (SELECT max(time) FROM points WHERE points.series = series.id) FROM series
            WHERE widget = ? ORDER BY id
            """
        var all =
            try connection?.query(query, .text(widget)) { (Series(name: $0.text(0), id: $0.integer(1)), $0.integer(2)) }
            ?? []
        let stored = Set(all.map(\.0.name))
        all += recent.names.filter { !stored.contains($0) }.map { (Series(name: $0), .min) }
        if let only { return all.map(\.0).filter { $0.name == only } }
        let ends = all.map { series, end in max(end, recent[series.name].last?.time ?? .min) }
        return all.indices.sorted { ends[$0] > ends[$1] }.prefix(Self.seriesPerQuery).sorted().map { all[$0].0 }
    }

    /// A sample may have been filed since the query was asked for, and is then found twice.
    private func points(of series: Series, in span: ClosedRange<Timestamp>, newest limit: Int) throws -> [HistoryPoint]
    {
        let query = """
            SELECT time, min, mean, max, count FROM points WHERE series = ? AND time BETWEEN ? AND ?
            ORDER BY time DESC LIMIT ?
            """
        var stored =
            try series.id.flatMap { id in
                try connection?.query(
                    query, .integer(id), .integer(span.lowerBound), .integer(span.upperBound), .integer(limit),
                    read: HistoryPoint.init)
            } ?? []
        var points: [HistoryPoint] = []
        for sample in recent[series.name] where span.contains(sample.time) {
            while stored.last.map({ $0.time < sample.time }) == true { points.append(stored.removeLast()) }
            let twin = stored.last?.time == sample.time ? stored.removeLast() : nil
            points.append(twin.flatMap { $0.count > 1 ? $0 : nil } ?? sample.point)
        }
        return (points + stored.reversed()).suffix(limit)
    }
}

extension [HistoryPoint] {
    /// One point for each run of those that have the same `span`, with that as its time.
    fileprivate func summed(by span: (Timestamp) -> Timestamp) -> [HistoryPoint] {
        var (summaries, rest) = ([HistoryPoint](), self[...])
        while let first = rest.first {
            let time = span(first.time)
            let run = rest.prefix { span($0.time) == time }
            summaries.append(HistoryPoint(summing: run, at: time))
            rest = rest[run.endIndex...]
        }
        return summaries
    }
}

extension HistoryPoint {
    /// The mean is worked out 2^40 times smaller, so that its sum cannot overflow, and is kept between the extremes.
    fileprivate init(summing points: ArraySlice<HistoryPoint>, at time: Timestamp) {
        let scale = Double(1 << 40)
        var (least, most, sum, count) = (Double.infinity, -Double.infinity, 0.0, 0)
        for point in points {
            (least, most) = (Swift.min(least, point.min), Swift.max(most, point.max))
            (sum, count) = (sum + point.mean / scale * Double(point.count), count &+ point.count)
        }
        let mean = Swift.max(least, Swift.min(most, sum / Double(count) * scale))
        self.init(time: time, min: least, mean: mean, max: most, count: count)
    }
}
