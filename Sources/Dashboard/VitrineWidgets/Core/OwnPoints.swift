import VitrineStore
import VitrineSupport

/// The points that a chart's value held, thinned to what can be drawn.
struct OwnPoints: Sendable {
    let points: [ChartPoint]
    /// The same series with exact summaries where they were thinned.
    let series: [HistorySeries]
    /// Over all its rows.
    let tallies: [Tally]
    let isDated: Bool
    /// Whether its times are the midnights in UTC that stand for days.
    let isDaily: Bool

    var datedFrom: Timestamp? { isDated ? points.first?.time : nil }
}
