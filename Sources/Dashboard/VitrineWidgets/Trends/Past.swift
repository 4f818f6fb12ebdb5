import VitrineStore
import VitrineSupport

/// A widget's figures over a span of time: those that were recorded, or a chart's own dated points where those reach as
/// far back, as a file of daily rows does.
public struct Past: Sendable {
    /// One for each of its measures.
    public let series: [HistorySeries]
    /// The chart's own points, with their gaps, if they are what `series` holds.
    let ownPoints: [ChartPoint]?

    /// `ownEnd` is where a chart's own points end, if later: east of Greenwich, today begins before its midnight in UTC.
    init(of state: WidgetState, recorded: [HistorySeries], from start: Timestamp, to end: Timestamp, ownEnd: Timestamp?)
    {
        let recordedFrom = recorded.compactMap(\.points.first?.time).min() ?? end
        // Some slack, or two that reach about equally far would take turns.
        guard let own = state.presentation?.points, let ownFrom = own.datedFrom,
            ownFrom <= recordedFrom + (end - start) / 20
        else {
            (series, ownPoints) = (recorded, nil)
            return
        }
        let span = start...max(end, own.isDaily ? ownEnd ?? end : end)
        ownPoints = own.points.filter { span.contains($0.time) }
        series = own.series.map { HistorySeries(name: $0.name, points: $0.points.filter { span.contains($0.time) }) }
    }
}
