import VitrineFormats
import VitrineSupport

/// The verdict on a whole plot, and then the part of it that is drawn, which has the worst in it.
struct JudgedPlot {
    private static let mostSeries = 20
    /// Series that are not drawn are recorded too, so that one that turns bad comes with its past.
    private static let mostRecorded = 100

    private(set) var verdict = Verdict()
    private(set) var drawnSeries: [Int] = []
    private(set) var drawnRows: [Int]
    /// Each series' figure for now. Nil for categories.
    private(set) var current: [Double?]?
    private(set) var measures: [Measure] = []
    private(set) var validUntil: Timestamp?
    private(set) var note: String?

    init(_ plot: Plot, by thresholds: Thresholds, at now: Timestamp, in zone: Zone) {
        let (x, series) = (plot.x, plot.series)
        drawnRows = Array(plot.dataset.rows)
        // Along an axis of sizes or the like, no point is the present one.
        let hasPresent = plot.axis == .time || plot.axis == .number && ColumnName(x.name).isSequence
        var findings: [Finding] = []
        var ofSeries = series.map { Finding(name: $0.name, level: .ok) }
        var times = [Timestamp?](repeating: nil, count: series.count)

        if plot.axis != .category {
            let points = CurrentPoints(of: plot, at: now, in: zone)
            validUntil = points.validUntil
            for (index, column) in series.enumerated() {
                guard let rows = points.rows(of: column) else { continue }
                ofSeries[index] = Self.worst(of: rows.map { column[$0] }, named: column.name, by: thresholds)
                if plot.axis == .time, plot.reach == .any {
                    times[index] = rows.first.flatMap { x[$0].position }.map { Int($0) }
                }
                if hasPresent { findings.append(ofSeries[index]) }
            }
            current = ofSeries.map(\.figure.number)
        }
        if !hasPresent {
            var ofRows = drawnRows.map { _ in Finding(name: "", level: .ok) }
            for (index, column) in series.enumerated() {
                for row in drawnRows where column[row] != .absent {
                    let label = x[row].json.displayText
                    let finding = thresholds.judge(
                        column[row], named: series.count == 1 ? label : "\(label) · \(column.name)")
                    guard finding.level != .ok else { continue }
                    findings.append(finding)
                    if Finding.isWorse(finding, ofRows[row]) { ofRows[row] = finding }
                    if Finding.isWorse(finding, ofSeries[index]) { ofSeries[index] = finding }
                }
            }
            if plot.axis == .category { drawnRows = ofRows.placesToDraw(limit: OwnPoints.most) }
        }

        verdict = Verdict(of: findings, areSeries: hasPresent)
        verdict.figure = findings.filter { $0.figure.number != nil }.min(by: Finding.isWorse)?.figure.json ?? .null
        let hasFigure = hasPresent ? !verdict.figure.isNull : series.contains { $0.cells.contains { $0.number != nil } }
        if !hasFigure { (verdict.level, verdict.isBlind) = (max(verdict.level, .unknown), true) }

        drawnSeries = ofSeries.placesToDraw(limit: Self.mostSeries)
        measures = (current ?? []).enumerated().compactMap { index, value in
            let isDrawn = drawnSeries.contains(index)
            guard isDrawn || index < Self.mostRecorded else { return nil }
            return Measure(series: series[index].name, value: value, time: times[index], isDrawn: isDrawn)
        }
        note = cardNote(
            series.count > 1 || !hasPresent || !hasFigure ? verdict.cause : nil,
            portion(drawnSeries.count, of: series.count, "series"),
            portion(
                drawnRows.count, of: x.cells.count + plot.unplacedCount, plot.axis == .category ? "categories" : "rows"),
            Self.misfits(in: series))
    }

    /// Of several figures at one place, the last stands for them unless another is worse.
    private static func worst(of cells: [Cell], named name: String, by thresholds: Thresholds) -> Finding {
        let findings = (cells.isEmpty ? [.missing] : cells).map { thresholds.judge($0, named: name) }
        return findings.filter { $0.level != .ok }.min(by: Finding.isWorse) ?? findings[0]
    }

    private static func misfits(in series: [Column]) -> String? {
        let texts = series.flatMap { $0.cells.compactMap(\.text) }
        guard let example = texts.last.map(Suggestion.quoted) else { return nil }
        return texts.count == 1
            ? "\(example) is not a number" : "\(example) and \(texts.count - 1) more are not numbers"
    }
}
