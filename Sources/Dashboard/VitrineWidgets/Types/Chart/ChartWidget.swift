import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Plots the points that its value holds, or else its value's figures as they change over time.
struct ChartWidget: SeriesWidget, Presenter {
    private enum Legend: String, CaseIterable { case list, table, none }

    private enum Gaps: Equatable {
        case joined, zero
        case longer(than: Duration)
    }

    private static let mostSeries = 20

    let keepsHistory: Bool
    let eventIDs: [String]
    let legendFigures: [Reducer]
    private let reader: PlotReader
    private let style: ChartContent.Style?
    private let stack: Stack?
    private let scale: Scale
    private let rightScale: Scale?
    private let overrides: Overrides<SeriesLook>
    private let gaps: Gaps?
    private let legend: Legend?
    private let reducer: Reducer?
    private let caption: String?

    var isJudged: Bool { !scale.thresholds.isEmpty || rightScale?.thresholds.isEmpty == false }

    init(_ keys: ConfigKeys) {
        reader = PlotReader(keys)
        style = keys.optional("style", .choice(ChartContent.Style.self), "How to draw it.")
        stack = keys.optional("stack", .stack, "true piles its series up, and percent does so to 100%.") ?? nil
        scale = Scale(keys)
        overrides = Overrides(keys, look: SeriesLook.init(ofChart:))
        let right = keys.optional("right", .section(Scale.init), "The second axis, with its own unit and thresholds.")
        rightScale = overrides.looks.contains { $0.side == .right } ? right ?? Scale(format: NumberFormat()) : nil
        let gap = ConfigValue<Gaps>.parsed(placeholder: .joined, expecting: "join, zero, or a duration such as 5m") {
            ["join": .joined, "zero": .zero][$0] ?? Duration(written: $0).map(Gaps.longer)
        }
        gaps = keys.optional(
            "gaps", gap, "join draws across gaps, and zero at 0; a duration makes one of any longer silence.")
        legend = keys.optional("legend", .choice(Legend.self), "How its series are listed.")
        let figure = ConfigValue<Reducer>.choice(
            among: (Reducer.usualInLegend + [.sum, .first, .spread, .change]).map { ($0.rawValue, $0) })
        legendFigures =
            keys.optional("legend-figures", .list(of: figure, orOne: true), "What the legend says of each series.")
            ?? (legend == .table ? Reducer.usualInLegend : [])
        reducer = keys.reducer
        eventIDs = keys.eventIDs
        caption = keys.caption
        keepsHistory = keys.keepsHistory
        if reducer == .count { keys.reject("reduce", "a count has no place on a chart's scale; show it in a number") }
        if right != nil, rightScale == nil {
            keys.reject("right", "no series is on it; give one \"axis: right\" in \"overrides\"")
        }
    }

    func select(from value: SourceValue) throws -> PlotSelection? {
        guard let plot = try reader.plot(of: value, asBars: style == .bar)?.applying(overrides) else { return nil }
        try reducer?.check(plot, of: value)
        var selected = PlotSelection(plot, of: value, format: scale.format, caption: caption)
        if let format = rightScale?.format {
            selected.otherFormats = plot.looks.filter { $1.side == .right }.mapValues { _ in format }
        }
        return selected
    }

    func present(_ selected: PlotSelection, at now: Timestamp) -> Presentation? {
        guard !selected.isEmpty else { return nil }
        let (plot, series) = (selected.plot, selected.plot.series)
        var looks = plot.looks
        if let colors = selected.format.colors?.mappings {
            for column in series where looks[column.name]?.color == nil {
                looks[column.name, default: SeriesLook()].color =
                    colors.look(of: column.cells.last { !$0.isBlank } ?? .missing).color
            }
        }
        let isRight = { (name: String?) in name.flatMap { selected.otherFormats[$0] } != nil }
        var (left, right) = (scale, rightScale)
        left.format = selected.format.filled(from: series.filter { !isRight($0.name) })
        right?.format = (rightScale ?? scale).format.filled(from: series.filter { isRight($0.name) })
        let scaleOf = { [left, right] (name: String?) in (isRight(name) ? right : nil) ?? left }

        let judged = JudgedPlot(selected, drawing: Self.mostSeries, reducer: reducer, at: now) { cell, name in
            (isRight(name) ? rightScale?.thresholds ?? .none : scale.thresholds).judge(cell, named: name)
        }
        var drawn = judged.drawnSeries.map { series[$0] }
        var current = judged.current.map { figures in judged.drawnSeries.map { figures[$0] } }
        var others: [Measure] = []
        let undrawn = stack == nil ? [] : series.indices.filter { !judged.drawnSeries.contains($0) }
        for (remainder, look, parts) in Stack.remainders(of: undrawn.map { series[$0] }, looks: looks) {
            let parts = Set(parts)
            let figure = Tally(undrawn.filter { parts.contains(series[$0].name) }.compactMap { judged.present?[$0] })
                .sum
            looks[remainder.name] = look
            drawn.append(remainder)
            current?.append(reducer == nil ? figure : nil)
            if judged.present != nil {
                others.append(Measure(series: remainder.name, value: figure, time: judged.measures.first?.time))
            }
        }

        var content = selected.content(of: drawn, on: left, at: now)
        (content.style, content.rightScale) = (
            style ?? (stack != nil && content.style == .line ? .area : content.style), right
        )
        (content.value, content.reduction) = (selected.headline ?? JSON(current?.only ?? nil), reducer?.title)
        let lastIsCurrent = reducer?.title == nil && (plot.reach != .any || plot.axis != .time)
        content.current = lastIsCurrent || drawn.count == 1 ? nil : current
        if stack != nil, content.joinsGaps { content.joinsGaps = Stack.needsBridges(drawn, along: plot.x) }
        content.details = details(of: drawn.map { looks[$0.name] })
        let stacked = stack == nil ? [] : drawn.indices.filter { looks[drawn[$0].name]?.isStacked != false }
        if gaps == .zero { drawn = drawn.map { $0.with($0.cells.map { $0.isBlank ? .number(0) : $0 }) } }
        let points = selected.points(of: drawn, judged: judged, stacked: stacked)
        applyGaps(to: &content, isThinned: (selected.rowsInRange ?? judged.drawnRows).count > OwnPoints.most, points)

        var presentation = selected.presentation(content, judged: judged, format: scaleOf(judged.worst).format)
        presentation.points = points
        presentation.measures += others
        return presentation
    }

    private func details(of looks: [SeriesLook?]) -> JSONObject {
        var details = JSONObject()
        details["stack"] = stack.map { .string($0.rawValue) }
        if looks.contains(where: { $0 != nil }) { details["looks"] = .array(looks.map { $0?.json ?? [:] }) }
        details["legend"] = legend.map { .string($0.rawValue) }
        if !legendFigures.isEmpty { details["legendFigures"] = .array(legendFigures.map { .string($0.rawValue) }) }
        return details
    }

    private func applyGaps(to content: inout ChartContent, isThinned: Bool, _ points: OwnPoints?) {
        switch gaps {
        case .joined: content.joinsGaps = true
        case .longer(let silence) where content.axis == .time:
            // Thinned points are up to two stretches apart with no silence between them.
            let span = (points?.points.last?.time ?? 0) - (points?.points.first?.time ?? 0)
            content.details["gap"] = .integer(max(silence.milliseconds, isThinned ? span / 200 : 0))
        default: break
        }
    }
}
