import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// A row of cells for each series, or for each bucket of a histogram.
struct HeatmapWidget: SeriesWidget, Presenter {
    private static let mostRows = 60

    let keepsHistory: Bool
    let eventIDs: [String]
    private let reader: PlotReader
    private let scale: Scale
    private let spacing: Scale.Spacing?
    private let color: String?
    private let findsBuckets: Bool
    private let caption: String?

    var isJudged: Bool { !scale.thresholds.isEmpty }

    init(_ keys: ConfigKeys) {
        reader = PlotReader(keys)
        let min = keys.optional("min", .number, "The figure of the palest cell.")
        let max = keys.optional("max", .number, "The figure of the strongest cell.")
        scale = Scale(format: NumberFormat(keys), min: min, max: max, thresholds: Thresholds(keys))
        spacing = keys.optional("scale", .choice(Scale.Spacing.self), "log brings out cells with small figures.")
        color = keys.optional("color", .color, "The color of its cells.")
        findsBuckets = keys.optional("buckets", .bool, "false draws series with an le label as they are.") ?? true
        (eventIDs, caption, keepsHistory) = (keys.eventIDs, keys.caption, keys.keepsHistory)
        if let min, let max, min >= max { keys.reject("max", "max must be greater than min") }
    }

    func select(from value: SourceValue) throws -> PlotSelection? {
        guard let plot = try reader.plot(of: value) else { return nil }
        guard findsBuckets, let buckets = Buckets(in: plot) else {
            return PlotSelection(plot, of: value, format: scale.format, caption: caption)
        }
        // The unit is that of the bounds. The cells hold counts.
        var counts = plot.with(buckets.counts)
        (counts.routes, counts.holdsBuckets) = ([:], true)
        return PlotSelection(counts, of: value, format: NumberFormat(), caption: caption)
    }

    func present(_ selected: PlotSelection, at now: Timestamp) -> Presentation? {
        guard !selected.isEmpty else { return nil }
        let (plot, thresholds) = (selected.plot, scale.thresholds)
        // A histogram without some of its buckets would be another histogram.
        let limit = plot.holdsBuckets ? Buckets.most : Self.mostRows
        let judged = JudgedPlot(selected, drawing: limit, at: now, by: thresholds.judge)
        let drawn = judged.drawnSeries.map { plot.series[$0] }
        var cells = scale
        cells.format = selected.format.filled(from: plot.series)

        var content = selected.content(of: drawn, on: cells, at: now)
        content.details["color"] = color.map(JSON.string)
        if spacing == .log { content.details["isLog"] = true }
        if plot.holdsBuckets { content.details["bucketFormat"] = scale.format.json }
        var presentation = selected.presentation(content, judged: judged, format: cells.format)
        presentation.points = selected.points(of: drawn, judged: judged)
        return presentation
    }
}
