import VitrineJSON
import VitrineSupport

/// How a chart is drawn, on its card or in the larger view. Its points travel apart from it.
struct ChartContent: FigureContent {
    enum Style: String, CaseIterable { case line, area, bar }
    enum Axis: String { case time, number, category }

    var style = Style.area
    var axis = Axis.time
    var series = [Measure.lone]
    var format: NumberFormat
    var min: Double?
    var max: Double?
    var thresholds = Thresholds.none
    /// The headline.
    var value: JSON
    var caption: String?
    /// Each series' figure for now, where that need not be its last point.
    var current: [Double?]?
    /// Whether its times are days, which no zone may shift.
    var isDaily = false
    /// Whether its series have points at different places, so that a null is no gap.
    var joinsGaps = false
    /// The time up to now that it covers, however few its points.
    var span: Duration?
    /// Where that time ends, if not now.
    var until: Timestamp?
    /// The board that each series opens.
    var routes: [String?]?

    var chart: ChartContent { self }

    var json: JSONObject {
        var json: JSONObject = [
            "style": .string(style.rawValue), "axis": .string(axis.rawValue), "series": .array(series.map(JSON.string)),
            "format": format.json, "min": JSON(min), "max": JSON(max), "marks": thresholds.marks, "value": value,
            "caption": JSON(caption),
        ]
        json["current"] = current.map { .array($0.map(JSON.init)) }
        if isDaily { json["isDaily"] = true }
        if joinsGaps { json["joinsGaps"] = true }
        json["span"] = span.map { .integer($0.milliseconds) }
        json["until"] = until.map(JSON.integer)
        json["routes"] = routes.map { .array($0.map(JSON.init)) }
        return json
    }
}

/// Content that has a larger view.
protocol FigureContent: WidgetContent {
    var chart: ChartContent { get }
}
