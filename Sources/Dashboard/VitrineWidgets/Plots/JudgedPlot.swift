import VitrineFormats
import VitrineSupport

/// The verdict on a whole plot, and then the part of it that is drawn, which has the worst in it.
struct JudgedPlot {
    /// Gives the finding on a cell of the series with that name.
    typealias Judge = (Cell, _ series: String) -> Finding

    /// Series that are not drawn are recorded too, so that one that turns bad comes with its past.
    private static let mostRecorded = 100

    private(set) var verdict = Verdict()
    private(set) var drawnSeries: [Int] = []
    private(set) var drawnRows: [Int]
    /// Each series' figure for now. Nil for categories.
    private(set) var present: [Double?]?
    /// The same, or what a reducer makes of each series.
    private(set) var current: [Double?]?
    private(set) var measures: [Measure] = []
    private(set) var validUntil: Timestamp?
    private(set) var note: String?
    /// The series whose figure the verdict gives.
    private(set) var worst: String?

    /// With a `reducer`, what is judged of each series is what its points in range come to.
    init(
        _ selected: PlotSelection, drawing mostSeries: Int, reducer: Reducer? = nil, at now: Timestamp, by judge: Judge
    ) {
        let (plot, x, series) = (selected.plot, selected.plot.x, selected.plot.series)
        drawnRows = Array(plot.dataset.rows)
        // Along an axis of sizes or the like, no point is the present one.
        let reducer = reducer == .current ? nil : reducer
        let hasPresent = reducer != nil || plot.axis == .time || plot.axis == .number && ColumnName(x.name).isSequence
        var findings: [Finding] = []
        var ofSeries = series.map { Finding(name: $0.name, level: .ok) }
        var times = [Timestamp?](repeating: nil, count: series.count)

        if plot.axis != .category {
            let points = CurrentPoints(of: plot, at: now, in: selected.zone)
            validUntil = points.validUntil
            for (index, column) in series.enumerated() {
                guard let rows = points.rows(of: column) else { continue }
                ofSeries[index] = Self.worst(of: rows.map { column[$0] }, named: column.name, by: judge)
                if plot.axis == .time, plot.reach == .any {
                    times[index] = rows.first.flatMap { x[$0].position }.map { Int($0) }
                }
                if hasPresent { findings.append(ofSeries[index]) }
            }
            current = ofSeries.map(\.figure.number)
        }
        present = current
        if let reducer {
            let rows = selected.rowsInRange ?? drawnRows
            ofSeries = zip(series, ofSeries).map { column, present in
                var finding = judge(
                    Cell(reducer.reduce(column.tally(of: rows, endsOutOfStep: plot.endsOutOfStep), current: nil)),
                    column.name)
                // The last figure of a series that has stopped is no news that it is well.
                if reducer.isLast, present.level == .unknown { finding.level = max(finding.level, .unknown) }
                return finding
            }
            (findings, current) = (ofSeries, ofSeries.map(\.figure.number))
            if plot.axis == .category { drawnRows = Array(drawnRows.prefix(OwnPoints.most)) }
        }
        if !hasPresent {
            var ofRows = drawnRows.map { _ in Finding(name: "", level: .ok) }
            for (index, column) in series.enumerated() {
                for row in drawnRows where column[row] != .absent {
                    var finding = judge(column[row], column.name)
                    guard finding.level != .ok else { continue }
                    finding.name = x[row].json.displayText + (series.count == 1 ? "" : " · \(column.name)")
                    findings.append(finding)
                    if Finding.isWorse(finding, ofRows[row]) { ofRows[row] = finding }
                    if Finding.isWorse(finding, ofSeries[index]) { ofSeries[index] = finding }
                }
            }
            if plot.axis == .category { drawnRows = ofRows.placesToDraw(limit: OwnPoints.most) }
        }

        verdict = Verdict(of: findings, areSeries: hasPresent)
        verdict.figure = findings.filter { $0.figure.number != nil }.min(by: Finding.isWorse)?.figure.json ?? .null
        worst = zip(series, ofSeries).filter { $1.figure.number != nil }.min { Finding.isWorse($0.1, $1.1) }?.0.name
        let hasFigure = hasPresent ? !verdict.figure.isNull : series.contains { $0.cells.contains { $0.number != nil } }
        if !hasFigure { (verdict.level, verdict.isBlind) = (max(verdict.level, .unknown), true) }

        drawnSeries = ofSeries.placesToDraw(limit: mostSeries)
        measures = (present ?? []).enumerated().compactMap { index, value in
            let isDrawn = drawnSeries.contains(index)
            guard isDrawn || index < Self.mostRecorded else { return nil }
            return Measure(series: series[index].name, value: value, time: times[index], isDrawn: isDrawn)
        }
        note = cardNote(
            series.count > 1 || !hasPresent || !hasFigure ? verdict.cause : nil,
            portion(drawnSeries.count, of: series.count, "series"),
            portion(
                drawnRows.count, of: x.cells.count + plot.unplacedCount, plot.axis == .category ? "categories" : "rows"),
            plot.misfits)
    }

    /// Of several figures at one place, the last stands for them unless another is worse.
    private static func worst(of cells: [Cell], named name: String, by judge: Judge) -> Finding {
        let findings = (cells.isEmpty ? [.missing] : cells).map { judge($0, name) }
        return findings.filter { $0.level != .ok }.min(by: Finding.isWorse) ?? findings[0]
    }
}
