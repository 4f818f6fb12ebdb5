import VitrineJSON
import VitrineStore
import VitrineSupport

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
