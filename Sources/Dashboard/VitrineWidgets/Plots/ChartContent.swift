import VitrineJSON
import VitrineSupport

/// How a plot is drawn, on its card or in the larger view. Its points travel apart from it.
struct ChartContent: FigureContent {
    enum Style: String, CaseIterable { case line, area, bar, steps, points }

    var style = Style.area
    var axis = Plot.Axis.time
    var series = [Measure.lone]
    var scale: Scale
    var rightScale: Scale?
    /// The headline.
    var value: JSON
    var caption: String?
    /// Says what the headline is, if not the latest.
    var reduction: String?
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
    /// What only one type of widget has to say, and no other Swift code reads.
    var details = JSONObject()

    var chart: ChartContent { self }

    var json: JSONObject {
        var json: JSONObject = [
            "style": .string(style.rawValue), "axis": .string(axis.rawValue), "series": .array(series.map(JSON.string)),
        ]
        for (key, member) in scale.json { json[key] = member }
        (json["value"], json["caption"]) = (value, JSON(caption))
        json["reduction"] = reduction.map(JSON.string)
        json["right"] = rightScale.map { .object($0.json) }
        json["current"] = current.map { .array($0.map(JSON.init)) }
        if isDaily { json["isDaily"] = true }
        if joinsGaps { json["joinsGaps"] = true }
        json["span"] = span.map { .integer($0.milliseconds) }
        json["until"] = until.map(JSON.integer)
        json["routes"] = routes.map { .array($0.map(JSON.init)) }
        for (key, member) in details { json[key] = member }
        return json
    }
}

/// Content that has a larger view.
protocol FigureContent: WidgetContent {
    var chart: ChartContent { get }
}

extension FigureContent {
    var mostDecimals: Int? { [chart.scale, chart.rightScale].compactMap { $0?.format.decimals }.max() }
}
