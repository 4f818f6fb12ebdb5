import VitrineFormats
import VitrineStore
import VitrineSupport

extension Dataset {
    /// A chart's one row of latest figures, after a row for each earlier time in its history.
    /// That row is left out of a range that `isOver`.
    func following(_ past: [HistorySeries], isOver: Bool) -> Dataset {
        guard !past.isEmpty || isOver, case .time(let latest)? = columns.first?.cells.only else { return self }
        let recorded = columns.dropFirst().map { column in
            let points = past.first { $0.name == column.name }?.points ?? []
            return Dictionary(points.map { ($0.time, $0.mean) }) { $1 }
        }
        let times = Set(recorded.flatMap(\.keys)).filter { $0 < latest }.sorted()
        let earlier = [times.map(Cell.time)] + recorded.map { figures in times.map { Cell(figures[$0]) } }
        return Dataset(zip(columns, earlier).map { $0.with($1 + (isOver ? [] : $0.cells)) })
    }
}
