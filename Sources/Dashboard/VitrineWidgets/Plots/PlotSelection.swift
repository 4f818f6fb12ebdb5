import VitrineFormats
import VitrineJSON
import VitrineSupport

/// A plot, and the part of it that a time range leaves to be drawn.
struct PlotSelection: Selection {
    let plot: Plot
    /// Nil for all.
    let rowsInRange: [Int]?
    /// As the file, the source and a push give it.
    let format: NumberFormat
    let headline: JSON?
    let caption: String?
    let ownLevel: Level
    let zone: Zone
    let isDated: Bool
    /// For the series that do not have `format`, by name.
    var otherFormats: [String: NumberFormat] = [:]
    /// The range that it is drawn across.
    private let range: TimeRange?

    /// With `holdsValues`, a figure lasts until the next, so the last from before the range belongs to it too.
    init(_ whole: Plot, of value: SourceValue, format: NumberFormat, caption: String?, holdsValues: Bool = false) {
        var rows = whole.reach == .latest ? nil : value.span.flatMap { value.rows(of: whole.x, in: $0) }
        if holdsValues, let inside = rows, let start = value.span?.lowerBound {
            let before = whole.x.cells.prefix(inside.first ?? .max).lastIndex { $0.position ?? 0 < Double(start) }
            rows = [before].compactMap { $0 } + inside
        }
        // Up to now, a range only chooses what is drawn. The current point is judged however old it is.
        let isOver = value.range?.isPast == true
        (plot, rowsInRange) = isOver ? (rows.map(whole.keeping) ?? whole, nil) : (whole, rows)
        self.format = value.format(format, of: whole.field).spanning(whole.series)
        headline = value.pushed("displayedValue").map { $0.numeric.map(JSON.number) ?? .string($0.displayText) }
        (self.caption, ownLevel, zone) = (value.caption ?? caption, value.ownLevel, value.zone)
        isDated = rows != nil || whole.isDated
        let own = whole.reach == .present ? value.traits?.ownRange.map { TimeRange(last: $0, in: value.zone) } : nil
        range = whole.x.kind == .time ? own ?? value.range : nil
    }

    var isEmpty: Bool { plot.series.isEmpty || isDated && plot.x.cells.isEmpty }

    var dataset: Dataset {
        let plot = rowsInRange.map(plot.keeping) ?? plot
        return Dataset([plot.x] + plot.series.map { $0.shown(as: $0.name, in: otherFormats[$0.name] ?? format) })
    }

    /// How those series are drawn, before a widget's own keys have their say.
    func content(of drawn: [Column], on scale: Scale, at now: Timestamp) -> ChartContent {
        var content = ChartContent(
            style: plot.axis == .category ? .bar : .line, axis: plot.axis, series: drawn.map(\.name), scale: scale,
            value: .null, caption: caption, isDaily: plot.x.kind == .date,
            joinsGaps: plot.axis != .category && drawn.contains { $0.cells.contains(.absent) })
        if let range {
            (content.span, content.until) = (
                range.length(at: now), range.endsNow ? nil : range.bounds(at: now).upperBound
            )
        }
        content.routes = plot.routes.isEmpty ? nil : drawn.map { plot.routes[$0.name] }
        return content
    }

    /// `format` is that of the figure that the verdict names.
    func presentation(_ content: any WidgetContent, judged: JudgedPlot, format: NumberFormat) -> Presentation {
        var presentation = Presentation(content, verdict: judged.verdict)
        (presentation.verdict.level, presentation.verdict.format) = (max(judged.verdict.level, ownLevel), format)
        (presentation.note, presentation.measures) = (judged.note, judged.measures)
        presentation.validUntil = judged.validUntil
        return presentation
    }

    /// Nil where the points have to come from history.
    func points(of drawn: [Column], judged: JudgedPlot, stacked: [Int] = []) -> OwnPoints? {
        plot.reach == .latest
            ? nil
            : OwnPoints(
                x: plot.x, series: drawn, rows: rowsInRange ?? judged.drawnRows, stacked: stacked,
                endsOutOfStep: plot.endsOutOfStep)
    }
}

extension NumberFormat {
    /// Filled in from those columns, if they agree on a unit.
    func filled(from columns: [Column]) -> NumberFormat {
        guard let finest = columns.finest, columns.allSatisfy({ $0.notation.unit == finest.notation.unit }) else {
            return self
        }
        return filled(from: finest)
    }
}

extension Reducer {
    /// A figure for now would pass for a mean or a maximum that it is not.
    func check(_ plot: Plot, of value: SourceValue) throws {
        guard needsPoints, plot.reach == .latest else { return }
        throw Self.lackOfPoints(in: value)
    }

    static func lackOfPoints(in value: SourceValue) -> WidgetError {
        let advice = value.traits?.holdsSeries == true ? " Give the source or the board a \"range\"." : ""
        return WidgetError("\"reduce\" needs rows or points, but the value has only the figures for now." + advice)
    }
}
