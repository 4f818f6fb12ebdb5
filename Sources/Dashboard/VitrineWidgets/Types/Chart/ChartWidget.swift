import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// Plots the points that its value holds, or else its value's figures as they change over time.
struct ChartWidget: PlottingWidget, Presenter {
    struct Selected: Selection {
        let plot: Plot
        /// Nil for all.
        let rowsInRange: [Int]?
        let format: NumberFormat
        let headline: JSON?
        let caption: String?
        let ownLevel: Level
        let zone: Zone
        /// The range that it is drawn across.
        let range: TimeRange?
        let isDated: Bool

        var dataset: Dataset {
            let plot = rowsInRange.map(plot.keeping) ?? plot
            return Dataset([plot.x] + plot.series.map { $0.shown(as: $0.name, in: format) })
        }
    }

    private static let recentLength = 300

    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let showsFigures = true
    let offersDownload = true
    let plotsRange = true
    let followsDates = true
    let linksRows = true
    let keepsHistory: Bool
    private let thresholds: Thresholds
    private let reader: PlotReader
    private let style: ChartContent.Style?
    private let min: Double?
    private let max: Double?
    private let caption: String?
    private let format: NumberFormat

    var isJudged: Bool { !thresholds.isEmpty }
    var faultOfOwnRange: String? { keepsHistory ? nil : "a range is drawn from history, which is turned off" }
    var screens: any WidgetScreens { FigureScreens(live: ownOrRecordedPoints) }

    init(_ keys: ConfigKeys) {
        reader = PlotReader(keys)
        style = keys.optional("style", .choice(ChartContent.Style.self), "How to draw it.")
        min = keys.optional("min", .number, "The bottom of the scale.")
        max = keys.optional("max", .number, "The top of the scale.")
        caption = keys.optional("caption", .text.takingVariables(.prose), "A line beneath the chart.")
        format = NumberFormat(keys)
        thresholds = Thresholds(keys)
        keepsHistory = keys.keepsHistory
        if let min, let max, min >= max { keys.reject("max", "max must be greater than min") }
    }

    func select(from value: SourceValue) throws -> Selected? {
        try reader.plot(of: value, asBars: style == .bar).map { plot in
            let rows = plot.reach == .latest ? nil : value.span.flatMap { value.rows(of: plot.x, in: $0) }
            // Up to now, a range only chooses what is drawn. The current point is judged however old it is.
            let isOver = value.range?.isPast == true
            return Selected(
                plot: isOver ? rows.map(plot.keeping) ?? plot : plot, rowsInRange: isOver ? nil : rows,
                format: value.format(format, of: plot.field),
                headline: value.pushed("displayedValue").map { $0.numeric.map(JSON.number) ?? .string($0.displayText) },
                caption: value.caption ?? caption, ownLevel: value.ownLevel, zone: value.zone,
                range: plot.x.kind == .time ? value.range : nil, isDated: rows != nil)
        }
    }

    func present(_ selected: Selected, at now: Timestamp) -> Presentation? {
        let (plot, series) = (selected.plot, selected.plot.series)
        guard let first = series.first, !selected.isDated || !plot.x.cells.isEmpty else { return nil }
        let judged = JudgedPlot(plot, by: thresholds, at: now, in: selected.zone)
        let drawn = judged.drawnSeries.map { series[$0] }
        let current = judged.current.map { figures in judged.drawnSeries.map { figures[$0] } }
        let isAlike = series.allSatisfy { $0.notation.unit == first.notation.unit }
        let finest = series.max { $0.notation.decimals ?? 0 < $1.notation.decimals ?? 0 } ?? first
        let format = isAlike ? selected.format.filled(from: finest) : selected.format

        var content = ChartContent(
            style: style ?? (plot.axis == .category ? .bar : .line), axis: plot.axis, series: drawn.map(\.name),
            format: format, min: min, max: max, thresholds: thresholds,
            value: selected.headline ?? JSON(current?.only ?? nil), caption: selected.caption,
            current: plot.reach == .any && plot.axis == .time && drawn.count > 1 ? current : nil,
            isDaily: plot.x.kind == .date,
            joinsGaps: plot.axis != .category && drawn.contains { $0.cells.contains(.absent) })
        if let range = selected.range {
            (content.span, content.until) = (
                range.length(at: now), range.endsNow ? nil : range.bounds(at: now).upperBound
            )
        }
        content.routes = plot.routes.isEmpty ? nil : drawn.map { plot.routes[$0.name] }
        var presentation = Presentation(content, verdict: judged.verdict)
        presentation.verdict.level = Swift.max(judged.verdict.level, selected.ownLevel)
        presentation.verdict.format = format
        (presentation.note, presentation.measures, presentation.validUntil) = (
            judged.note, judged.measures, judged.validUntil
        )
        let rows = selected.rowsInRange ?? judged.drawnRows
        presentation.points = plot.reach == .latest ? nil : OwnPoints(x: plot.x, series: drawn, rows: rows)
        return presentation
    }

    func points(of model: WidgetModel) -> Observable<[ChartPoint]>? { ownOrRecordedPoints(of: model) }

    func drawnPast(of model: WidgetModel) -> Single<[HistorySeries]> {
        guard model.keepsHistory, model.state.presentation?.points == nil else { return .just([]) }
        let (history, bounds) = (model.context.services.history, model.range?.bounds(at: model.clock.now()))
        return bounds.map { history.samples(of: model.historyID, from: $0.lowerBound, to: $0.upperBound, limit: .max) }
            ?? history.latest(of: model.historyID, limit: Self.recentLength)
    }

    private func ownOrRecordedPoints(of model: WidgetModel) -> Observable<[ChartPoint]> {
        let own = model.states.map { $0.presentation?.points?.points }
        let recorded =
            model.range.map { model.points(over: $0, limit: 500) } ?? model.recentPoints(limit: Self.recentLength)
        return own.map { $0 != nil }.distinctUntilChanged().flatMapLatest { $0 ? own.compactMap { $0 } : recorded }
    }
}
