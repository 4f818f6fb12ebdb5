import VitrineFormats
import VitrineSupport

/// One figure for each series of a plot, or for each of its categories.
struct ReducedSeries: Sendable {
    private(set) var names: [String] = []
    private(set) var figures: Column
    /// The places of the series that have no figure for now.
    private(set) var stopped: Set<Int> = []
    /// Those of them whose last figure is shown all the same.
    private(set) var outdated: [Int] = []
    /// Whether each is a row, whose leaving is no news.
    private(set) var areRows = false
    /// When another point will be the current one.
    private(set) var validUntil: Timestamp?
    /// Those that may be opened, by name.
    let routes: [String: String]
    /// Where its series differ in their units, each of them by name, without its cells.
    private(set) var units: [String: Column] = [:]
    private let selection: PlotSelection
    /// The cells of a file that a sum or the like has had to pass over. A query's gaps are no news.
    private var blankCount = 0
    /// For each series along a time axis.
    private var present: [Measure] = []

    /// What they were made from.
    var series: [Column] { selection.plot.series }

    /// `isLabelled` says that the file has named the categories, which are then kept apart.
    init(_ selection: PlotSelection, by reducer: Reducer?, isLabelled: Bool, showsEach: Bool, at now: Timestamp) throws
    {
        let (plot, series) = (selection.plot, selection.plot.series)
        (self.selection, routes) = (selection, plot.routes)
        let finest = series.finest ?? plot.x
        figures = finest.with([])
        figures.keepsSpelling = false
        if reducer == .count || series.contains(where: { $0.notation.unit != finest.notation.unit }) {
            figures.notation = Notation()
            if reducer != .count { units = Dictionary(series.map { ($0.name, $0.with([])) }) { first, _ in first } }
        } else if reducer == .mean, figures.notation.decimals == 0 {
            figures.isWritten = false
        }
        let rows = selection.rowsInRange ?? Array(plot.dataset.rows)
        if plot.reach == .any, [.sum, .mean].contains(reducer) {
            blankCount = series.map { column in rows.count { column[$0] == .missing } }.reduce(0, +)
        }
        guard plot.axis == .category else {
            addSeries(of: plot, rows: rows, by: reducer ?? .current, at: now)
            return
        }
        // As in a spreadsheet's pivot table, `Rent` and `rent` are added up.
        let labels = Owners([plot.x], rows: rows, ignoringCase: reducer != nil)
        if isLabelled || reducer == nil || showsEach && series.count == 1 {
            try addCategories(labels, of: series, by: reducer)
        } else {
            names = series.map(\.name)
            figures.cells = series.map { Cell(reducer?.reduce($0.tally(of: rows), current: $0.cells.last?.number)) }
        }
    }

    private mutating func addSeries(of plot: Plot, rows: [Int], by reducer: Reducer, at now: Timestamp) {
        let points = CurrentPoints(of: plot, at: now, in: selection.zone)
        validUntil = points.validUntil
        for (index, column) in plot.series.enumerated() {
            let row = points.rows(of: column)?.first
            let current = row.map { column[$0] } ?? .missing
            if current.number == nil { stopped.insert(index) }
            names.append(column.name)
            let isNaN = reducer == .final && plot.endsInNaN.contains(column.name)
            let figure =
                reducer == .current || isNaN
                ? current
                : Cell(reducer.reduce(column.tally(of: rows, endsOutOfStep: plot.endsOutOfStep), current: nil))
            figures.cells.append(figure)
            if plot.reach == .present, current.isBlank, reducer.isLast, !figure.isBlank { outdated.append(index) }
            let time = plot.reach == .any ? row.flatMap { plot.x[$0].position }.map { Int($0) } : nil
            if hasOwnPoints { present.append(Measure(series: column.name, value: current.number, time: time)) }
        }
    }

    private mutating func addCategories(_ labels: Owners, of series: [Column], by reducer: Reducer?) throws {
        let rowsOfLabel = Dictionary(grouping: labels.ofRow.indices) { labels.ofRow[$0] }
        for (place, label) in labels.names.enumerated() {
            for column in series {
                let rows = (rowsOfLabel[place] ?? []).filter { column[$0] != .absent }
                guard let last = rows.last else { continue }
                guard reducer != nil || rows.count == 1 else {
                    throw WidgetError(
                        "\(Suggestion.quoted(label)) is in \(rows.count) rows. Say how they become one figure, "
                            + "as with \"reduce: sum\" or \"reduce: last\".")
                }
                names.append(label.cut() + (series.count == 1 ? "" : " · \(column.name)"))
                figures.cells.append(
                    reducer.map { Cell($0.reduce(column.tally(of: rows), current: column[last].number)) }
                        ?? column[last])
            }
        }
        (names, areRows) = (names.madeUnique, true)
    }

    /// Its series are then their own past. Otherwise that is the history of its figures.
    private var hasOwnPoints: Bool { selection.plot.axis == .time && selection.plot.reach != .latest }

    /// Gives `presentation` the past of the figures at those places.
    func addPast(of places: [Int], to presentation: inout Presentation) {
        presentation.validUntil = validUntil
        guard hasOwnPoints else { return }
        let (plot, series) = (selection.plot, selection.plot.series)
        presentation.points = OwnPoints(
            x: plot.x, series: places.map { series[$0] }, rows: selection.rowsInRange ?? Array(plot.dataset.rows),
            endsOutOfStep: plot.endsOutOfStep)
        presentation.measures = zip(places, presentation.measures).map { place, shown in
            Measure(series: shown.series, value: present[place].value, time: present[place].time)
        }
    }

    /// Says how old the oldest of the figures is that are not for now.
    private var age: String? {
        let (x, series) = (selection.plot.x, selection.plot.series)
        let times = outdated.compactMap { series[$0].cells.lastIndex { !$0.isBlank }.flatMap { x[$0].position } }
        guard let end = x.cells.last?.position, let oldest = times.min(), let first = outdated.first else { return nil }
        let age = (end - oldest) / 1000
        let rounded = Duration.seconds(
            age < 120 ? age : age < 7200 ? (age / 60).rounded() * 60 : (age / 3600).rounded() * 3600)
        let whose =
            outdated.count > 1
            ? "\(outdated.count) have no newer value, for up to"
            : names.count > 1 ? "\(names[first].cut(to: 80)) has no newer value for" : "No newer value for"
        return "\(whose) \(rounded.written)"
    }

    /// Says which rows could not be used, so that a sum without them is not taken for the whole.
    var omissions: String? {
        let plot = selection.plot
        return cardNote(
            age, portion(plot.x.cells.count, of: plot.x.cells.count + plot.unplacedCount, "rows"), plot.misfits,
            blankCount == 0 ? nil : "\(blankCount) without a value")
    }
}
