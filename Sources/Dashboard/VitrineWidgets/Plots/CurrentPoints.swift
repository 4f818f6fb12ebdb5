import VitrineFormats
import VitrineSupport

/// Finds each series' point for now, which in a forecast is not the last.
struct CurrentPoints {
    /// When another point will be the current one.
    let validUntil: Timestamp?
    private let x: Column
    /// How many rows are not in the future.
    private let end: Int
    private let today: Double?

    init(of plot: Plot, at now: Timestamp, in zone: Zone) {
        x = plot.x
        let count = x.cells.count
        guard plot.reach == .any, plot.axis == .time, let first = x.cells.first?.position else {
            (end, today, validUntil) = (count, nil, nil)
            return
        }
        let day = x.kind == .date ? zone.day(at: now) : nil
        today = day.map { Double($0.start) }
        // If all is in the future, the nearest has to do.
        let limit = max(today ?? Double(now + Timestamp.slack), first)
        end = count - x.cells.reversed().prefix { $0.position ?? 0 > limit }.count
        if let day {
            validUntil =
                x[count - 1].position ?? 0 < Double(day.start) ? nil : zone.instant(showing: day.adding(days: 1).start)
        } else {
            validUntil = end < count ? x[end].position.map { Int($0) - Timestamp.slack } : nil
        }
    }

    /// The rows at its current place, of which there may be several. None if it has stopped, and nil if it is yet to begin.
    func rows(of series: Column) -> [Int]? {
        // A sheet has a row for today before anyone has filled it in.
        let past = (0..<end).reversed().lazy.filter { row in
            series[row] != .absent && !(series[row] == .missing && today != nil && x[row].position == today)
        }
        let isYetToBegin = series.cells[end...].contains { !$0.isBlank } && series.cells[..<end].allSatisfy(\.isBlank)
        guard !isYetToBegin else { return nil }
        guard let last = past.first, !hasStopped(series, at: last) else { return [] }
        return Array(past.prefix { x[$0] == x[last] }.filter { !series[$0].isBlank })
    }

    /// Whether the others have gone on for more than twice as long as it has ever been silent.
    private func hasStopped(_ series: Column, at last: Int) -> Bool {
        guard series[end - 1] == .absent, let newest = x[end - 1].position, let own = x[last].position else {
            return false
        }
        let places = (0...last).filter { series[$0] != .absent }.compactMap { x[$0].position }
        let steps = { (places: [Double]) in zip(places.dropFirst(), places).map(-).filter { $0 > 0 }.max() }
        return newest - own > 2 * (steps(places) ?? steps(x.cells[..<end].compactMap(\.position)) ?? 0)
    }
}
