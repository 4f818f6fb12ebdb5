import VitrineJSON
import VitrineSupport

/// What one query gives at each moment of a grid.
struct RangeSamples: Sendable {
    struct Series: Sendable {
        let labels: JSONObject
        /// Nil where it has no sample. Prometheus's NaN is one, so it keeps its series in a result.
        var values: [Double?]

        var identity: [String: String?] {
            Dictionary(labels.keys.map { ($0, labels[$0]?.string) }) { first, _ in first }
        }

        static func areInOrder(_ one: Series, _ other: Series) -> Bool {
            let words = { (series: Series) in
                series.labels.keys.sorted().flatMap { [$0, series.labels[$0]?.string ?? ""] }
            }
            return words(one).lexicographicallyPrecedes(words(other))
        }
    }

    /// Filling gaps multiplies a small reply, so the result has a bound of its own.
    static let mostPoints = 250_000

    private(set) var grid: StepGrid
    private(set) var times: [Timestamp]
    /// In the order given.
    private(set) var series: [Series]
    private(set) var warning: String?

    init(_ reply: PrometheusReply, on grid: StepGrid) throws {
        (self.grid, times, warning) = (grid, grid.times, reply.warning)
        try Self.checkSize(series: reply.series.count, times: times.count)
        series = reply.series.map { [count = times.count] found in
            var values = [Double?](repeating: nil, count: count)
            for (seconds, value) in found.samples { grid.index(ofSeconds: seconds).map { values[$0] = value } }
            return Series(labels: found.labels, values: values)
        }
    }

    static func checkSize(series: Int, times: Int) throws {
        guard series * times > mostPoints else { return }
        throw SourceError("The query gives \(series) series, too many to chart. Narrow it with sum by (…) or topk.")
    }

    /// These, moved on to `grid` and ending with `tail`, which begins at one of their moments.
    ///
    /// Nil if only the whole range can tell: the two differ at that moment, so the past has changed, or the tail has a
    /// new series, whose place among the others is the server's to say.
    func continued(by tail: RangeSamples, on grid: StepGrid) -> RangeSamples? {
        var later = Dictionary(tail.series.map { ($0.identity, $0.values) }) { first, _ in first }
        let times = grid.times
        guard tail.warning == nil, let joint = tail.times.first.flatMap(self.times.firstIndex),
            let start = times.first.flatMap(self.times.firstIndex), start <= joint
        else { return nil }
        var all: [Series] = []
        for old in series {
            let values = later.removeValue(forKey: old.identity) ?? tail.times.map { _ in nil }
            guard Self.agree(old.values[joint], values[0]) else { return nil }
            all.append(Series(labels: old.labels, values: old.values[start..<joint] + values))
        }
        var next = self
        (next.grid, next.times, next.series) = (grid, times, all.filter { $0.values.contains { $0 != nil } })
        return later.isEmpty ? next : nil
    }

    /// These with the reply to an instant query as their last point.
    func ending(with present: PrometheusReply, at time: Timestamp) throws -> RangeSamples {
        let now = present.series.map { Series(labels: $0.labels, values: [$0.samples.last?.value]) }
        var unplaced = Dictionary(now.map { ($0.identity, $0.values) }) { first, _ in first }
        let kept = times.indices.dropLast(time == times.last ? 1 : 0)
        var next = self
        (next.times, next.warning) = (times[kept] + [time], warning ?? present.warning)
        next.series = series.map {
            Series(labels: $0.labels, values: $0.values[kept] + (unplaced.removeValue(forKey: $0.identity) ?? [nil]))
        }
        let begun = now.filter { unplaced[$0.identity] != nil }
        try Self.checkSize(series: series.count + begun.count, times: times.count)
        next.series += begun.map { Series(labels: $0.labels, values: kept.map { _ in nil } + $0.values) }
        // Prometheus sorts the series of a range, but not those of an instant query.
        if !begun.isEmpty, zip(series, series.dropFirst()).allSatisfy(Series.areInOrder) {
            next.series.sort(by: Series.areInOrder)
        }
        return next
    }

    /// A sum's last digits depend on the order in which the server added.
    private static func agree(_ one: Double?, _ other: Double?) -> Bool {
        guard let one, let other else { return one == other }
        return one == other || one.isNaN && other.isNaN || abs(one - other) <= abs(one) * 1e-12
    }
}
