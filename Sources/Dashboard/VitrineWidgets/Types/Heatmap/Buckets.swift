import VitrineFormats
import VitrineJSON

/// A Prometheus histogram, whose series each count all up to their `le`, as a count for each bucket alone.
struct Buckets {
    static let most = 200

    /// The lowest first, each named by its upper bound. Those of several histograms are added up.
    let counts: [Column]

    /// Nil unless every series is a bucket.
    init?(in plot: Plot) {
        let series = plot.series
        let bounds = plot.labels.compactMap { $0["le"]?.string.flatMap { Double($0) } }.filter { !$0.isNaN }
        guard let first = series.first, bounds.count == series.count else { return nil }
        let histograms = Dictionary(grouping: series.indices) { index in
            plot.labels[index].object?.filter { $0.key != "le" }.map { "\($0.key)=\($0.value.text)" }.sorted() ?? []
        }

        var sums: [Double: [Double?]] = [:]
        // In the order of the reply, so that a sum's last digits are the same each time.
        for members in histograms.values.sorted(by: { $0[0] < $1[0] }) {
            var below = first.cells.map { _ in 0.0 }
            for member in members.sorted(by: { bounds[$0] < bounds[$1] }) {
                var counts = sums[bounds[member]] ?? below.map { _ in nil }
                for case (let row, .number(let total)) in series[member].cells.enumerated() {
                    // Rates of two buckets that are equal can differ in their last digits, either way.
                    let own = total - below[row]
                    counts[row] = (counts[row] ?? 0) + (own > total * 1e-12 ? own : 0)
                    below[row] = max(below[row], total)
                }
                sums[bounds[member]] = counts
            }
        }
        counts = sums.sorted { $0.key < $1.key }.map { bound, counts in
            first.with(
                counts.map(Cell.init), named: bound.isFinite ? JSON.number(bound).text : bound < 0 ? "-Inf" : "+Inf")
        }
    }
}
