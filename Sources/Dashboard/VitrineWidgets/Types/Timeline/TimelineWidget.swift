import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// A strip for each series, which shows how long it was in each state.
struct TimelineWidget: SeriesWidget, Presenter {
    struct Selected: Selection {
        /// As it was read.
        let dataset: Dataset
        /// With a number for each state.
        let coded: PlotSelection
        /// Nil where the states are numbers already.
        let words: StateWords?

        var isDated: Bool { coded.isDated }
    }

    private static let mostRows = 40

    let keepsHistory: Bool
    let eventIDs: [String]
    private let reader: PlotReader
    private let format: NumberFormat
    private let thresholds: Thresholds
    private let caption: String?
    private let overrides: Overrides<SeriesLook>

    var isJudged: Bool { !thresholds.isEmpty }

    init(_ keys: ConfigKeys) {
        (reader, format, thresholds) = (PlotReader(keys, for: .states), NumberFormat(keys), Thresholds(keys))
        overrides = Overrides(keys) { _ in SeriesLook() }
        (eventIDs, caption, keepsHistory) = (keys.eventIDs, keys.caption, keys.keepsHistory)
    }

    func select(from value: SourceValue) throws -> Selected? {
        guard let plot = try reader.plot(of: value)?.applying(overrides) else { return nil }
        guard plot.axis == .time else {
            throw WidgetError("A timeline needs a time for each row. Pick its field with \"x:\".")
        }
        let words = try StateWords(in: plot.series, format: format, thresholds: thresholds)
        guard words?.areTruths != false || plot.reach != .latest else {
            throw WidgetError("Only numbers are recorded. States in words need rows, each with its time.")
        }
        let series = plot.series.map { (words?.coded($0) ?? $0).holdingValues }
        // Of rows with one time, the last is the state that holds.
        let (x, coded) = (plot.x, plot.with(series))
        let lasting = x.cells.indices.filter { $0 == x.cells.count - 1 || x[$0] != x[$0 + 1] }
        return Selected(
            // What is recorded of true and false is 1 and 0.
            dataset: PlotSelection(plot.reach == .latest ? coded : plot, of: value, format: format, caption: nil)
                .dataset,
            coded: PlotSelection(
                lasting.count < x.cells.count ? coded.keeping(lasting) : coded, of: value, format: format,
                caption: caption, holdsValues: true),
            words: words)
    }

    func present(_ selected: Selected, at now: Timestamp) -> Presentation? {
        let (coded, words, plot) = (selected.coded, selected.words, selected.coded.plot)
        guard !coded.isEmpty else { return nil }
        let judge: JudgedPlot.Judge = { words?.judge($0, named: $1) ?? thresholds.judge($0, named: $1) }
        let judged = JudgedPlot(coded, drawing: Self.mostRows, at: now, by: judge)
        let drawn = judged.drawnSeries.map { plot.series[$0] }
        let scale = words?.scale ?? Scale(format: coded.format.filled(from: plot.series), thresholds: thresholds)

        var content = coded.content(of: drawn, on: scale, at: now)
        content.joinsGaps = false
        // A row of a log holds until the next, whereas a sample says nothing of the time long after it.
        if plot.reach == .any { content.details["holdsLast"] = true }
        var presentation = coded.presentation(content, judged: judged, format: scale.format)
        if plot.reach != .latest {
            presentation.points = OwnPoints(
                changesOf: drawn, along: plot.x, rows: coded.rowsInRange ?? judged.drawnRows
            ) {
                judge($0, "").level
            }
        }
        if let words {
            // Its numbers change as words come and go, so they are neither recorded nor told to anyone.
            if !words.areTruths { presentation.measures = [] }
            (presentation.verdict.figure, presentation.verdict.format) = (
                words.word(for: judged.verdict.figure), format
            )
        }
        return presentation
    }
}

extension Column {
    /// In a log of changes, a row that is about another series leaves this one as it was.
    fileprivate var holdingValues: Column {
        var held = Cell.absent
        return with(
            cells.map { cell in
                if cell != .absent { held = cell }
                return held
            })
    }
}
