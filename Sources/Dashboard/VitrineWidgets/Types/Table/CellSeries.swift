import VitrineFormats
import VitrineJSON

/// A column whose cells hold lists of numbers or of `[time, number]`: a figure for each, and a small trend to draw.
struct CellSeries: Sendable {
    private static let mostStretches = 30

    let figures: Column
    let trends: [[Double?]]
    /// The rows whose last point is missing.
    let stopped: Set<Int>

    /// Nil if that field holds no lists.
    init?(_ column: TableColumn, in records: Records, isOfQuery: Bool) {
        let fields = records.rows.map { column.field.find(in: $0) ?? .null }
        guard fields.contains(where: { $0.array != nil }) else { return nil }
        let lists = fields.map { ($0.array ?? [$0]).map { ($0.array?.last ?? $0).numeric } }
        let reducer = column.reducer ?? .current
        var figures = Column(
            column.field.description, .number,
            zip(fields, lists).map { field, list in
                let hasExtra = (field.array?.suffix(3) ?? []).compactMap { $0[0]?.double }.endsOutOfStep && isOfQuery
                let tally = Tally(
                    list.dropLast(hasExtra ? 1 : 0).compactMap(\.self), extra: hasExtra ? list.last ?? nil : nil)
                return Cell(reducer.reduce(tally, current: list.last ?? nil))
            })
        if figures.cells.allSatisfy({ $0.number == $0.number?.rounded() }) { figures.notation.decimals = 0 }
        self.figures = figures
        stopped = Set(lists.indices.filter { (lists[$0].last ?? nil) == nil })
        trends = column.drawing == .sparkline ? lists.map(Self.thinned) : []
    }

    /// Each stretch keeps its extremes, in their own order.
    private static func thinned(_ figures: [Double?]) -> [Double?] {
        guard figures.count > 2 * mostStretches else { return figures }
        let size = (figures.count - 1) / mostStretches + 1
        return stride(from: 0, to: figures.count, by: size).flatMap { start in
            let rows = figures[start...].prefix(size).indices
            let extremes = OwnPoints.extremes(in: rows) { figures[$0] }
            return [extremes.flatMap { figures[$0.first] }, extremes.flatMap { figures[$0.last] }]
        }
    }
}
