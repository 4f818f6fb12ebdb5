import VitrineJSON
import VitrineStore
import VitrineSupport

/// A widget's figures over a span of time: those that were recorded, or a chart's own dated points where those reach as
/// far back, as a file of daily rows does.
package struct Past {
    package let series: [HistorySeries]
    /// The chart's own rows, with their gaps, if they are what `series` holds.
    let ownRows: [JSON]?

    init(of state: WidgetState, recorded: [HistorySeries], from start: Timestamp, to end: Timestamp) {
        let recordedFrom = recorded.compactMap(\.points.first?.time).min() ?? end
        // Some slack, or two that reach about equally far would take turns.
        guard let content = state.content, let ownFrom = content.datedFrom, ownFrom <= recordedFrom + (end - start) / 20
        else {
            (series, ownRows) = (recorded, nil)
            return
        }
        let rows = (content.rows ?? []).filter { $0[0]?.int.map { $0 >= start && $0 <= end } == true }
        ownRows = rows
        series = content.measures.enumerated().map { column, measure in
            let points = rows.compactMap { row -> HistoryPoint? in
                guard let time = row[0]?.int, let value = row[column + 1]?.double else { return nil }
                return HistoryPoint(time: time, min: value, mean: value, max: value, count: 1)
            }
            return HistorySeries(name: measure.series, points: points)
        }
    }
}

extension WidgetContent {
    /// The time of the first point, if this is a chart that was given points along a time axis.
    var datedFrom: Timestamp? { data["axis"] == "time" ? rows?.first?[0]?.int : nil }
}
