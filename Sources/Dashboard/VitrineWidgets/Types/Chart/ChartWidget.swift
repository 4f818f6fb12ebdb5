import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx

/// Plots the points that its value holds, or else its value's figures as they change over time.
struct ChartWidget: Widget {
    enum Style: String, CaseIterable { case line, area, bar }

    private static let recentLength = 300

    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let showsFigures = true
    let thresholds: Thresholds
    let keepsHistory: Bool
    private let fields: [Plot.Field]
    private let rows: FieldPath?
    private let x: FieldPath?
    private let style: Style?
    private let range: Duration?
    private let min: Double?
    private let max: Double?
    private let caption: String?
    private let format: NumberFormat

    init(_ keys: ConfigKeys) {
        let plain = keys.optional("value", .list(of: .fieldPath, orOne: true), "The field, or fields, to plot.") ?? []
        let named = keys.optional("series", .map(of: .fieldPath), "Fields to plot, each under its name in the legend.")
        fields = plain.map { ("\($0)", $0) } + (named ?? []).map { ($0.name, $0.value) }
        rows = keys.optional("rows", .fieldPath, "The field that holds a list of rows to plot.")
        x = keys.optional("x", .fieldPath, "The field of each row that goes along the bottom; the first if unset.")
        style = keys.optional("style", .choice(Style.self), "How to draw it.")
        range = keys.optional("range", .duration, "How much history to show; the last 300 samples if unset.")
        min = keys.optional("min", .number, "The bottom of the scale.")
        max = keys.optional("max", .number, "The top of the scale.")
        caption = keys.optional("caption", .text, "A line beneath the chart.")
        format = NumberFormat(keys)
        thresholds = Thresholds(keys)
        keepsHistory = keys.keepsHistory
        if let min, let max, min >= max { keys.reject("max", "max must be greater than min") }
        if range != nil && !keepsHistory { keys.reject("range", "a range is drawn from history, which is turned off") }
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        guard let plot = try plot(value), !plot.series.isEmpty else { return nil }
        let headline = value.pushed("displayedValue").map { $0.numeric.map(JSON.number) ?? .string($0.displayText) }
        let isLone = plot.series.count == 1 && plot.axis != .category
        let data: JSONObject = [
            "style": .string((style ?? (plot.axis == .category ? .bar : .line)).rawValue),
            "axis": .string(plot.axis.rawValue), "series": .array(plot.series.map(JSON.string)),
            "format": format.json(for: value, field: plot.field), "min": JSON(min), "max": JSON(max),
            "marks": thresholds.marks, "value": headline ?? JSON(isLone ? plot.latest.first ?? nil : nil),
            "caption": value.caption(or: caption),
        ]
        let judged = plot.axis == .category ? plot.points?.flatMap { $0.array?.dropFirst() ?? [] } : nil
        let level = (judged ?? plot.latest.map(JSON.init)).filter { !$0.isNull }.map(thresholds.level).max() ?? .unknown
        // The last point of a Prometheus range is the present, but that of a file may be any day.
        let time = plot.axis == .time && value.traits?.holdsSeries != true ? plot.latestX?.int : nil
        let measures =
            plot.axis == .category
            ? [] : zip(plot.series, plot.latest).map { Measure(series: $0, value: $1, time: time) }
        return WidgetContent(data: data, level: Swift.max(level, value.ownLevel), measures: measures, rows: plot.points)
    }

    func points(of model: WidgetModel) -> Observable<[JSON]>? {
        let supplied = model.states.map { $0.content?.rows }
        let recorded =
            range.map { model.points(over: $0, limit: 500) } ?? model.recentPoints(limit: Self.recentLength)
        return supplied.map { $0 != nil }.distinctUntilChanged().flatMapLatest { isSupplied in
            isSupplied ? supplied.compactMap { $0 } : recorded
        }
    }

    private func plot(_ value: SourceValue) throws -> Plot? {
        let json = value.json
        if rows != nil || x != nil || json.array != nil {
            return try value.rows(at: rows).flatMap { try Plot(rows: $0, x: x, fields: fields) }
        }
        if !fields.isEmpty {
            let values = try fields.map { try $0.path.value(in: json) }
            if let list = values.first?.array, values.count == 1 { return try Plot(rows: list, x: nil, fields: []) }
            if let (field, wrong) = zip(fields, values).first(where: { $1.numeric == nil && !$1.isNull }) {
                throw WidgetError("\"\(field.path)\" is not a number; \(wrong.outline).")
            }
            return Plot(
                series: fields.map(\.name), latest: values.map(\.numeric), field: fields.first.map { "\($0.path)" })
        }
        if let series = json["series"]?.array { return Plot(namedSeries: series) }
        if let points = json.first(of: "points", "value")?.array { return try Plot(rows: points, x: nil, fields: []) }
        if let items = try json["items"]?.array?.withinRowLimit() {
            let labelled = items.map { (label: $0["label"]?.displayText ?? "", value: $0["value"]?.numeric) }
            if style == .bar || value.isPushed { return Plot(categories: labelled) }
            return Plot(series: labelled.map(\.label), latest: labelled.map(\.value), field: nil)
        }
        guard let (figure, field) = try value.figure(at: nil, preferring: ["value", "current"]) else { return nil }
        return Plot(series: [Figure.series], latest: [figure.numeric], field: field)
    }
}
