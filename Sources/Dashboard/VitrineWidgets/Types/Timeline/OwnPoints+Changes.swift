import VitrineFormats

extension OwnPoints {
    /// Of more rows than can be drawn, those in which a state changes. If those are still too many, each short stretch of
    /// time keeps its worst state and then its last, so that a brief fault is seen and a long state stays whole.
    init(changesOf series: [Column], along x: Column, rows all: [Int], level: (Cell) -> Level) {
        var rows = all
        if rows.count > Self.most {
            rows = all.indices.filter { index in
                index == 0 || index == all.count - 1 || series.contains { $0[all[index]] != $0[all[index - 1]] }
            }.map { all[$0] }
        }
        guard rows.count > Self.most, let start = x[rows[0]].position, let end = rows.last.flatMap({ x[$0].position })
        else {
            self.init(x: x, series: series, rows: rows)
            return
        }
        let length = Swift.max((end - start) / Double(Self.most / 2 - 1), 1)
        let stretches = Dictionary(grouping: rows) { Int(((x[$0].position ?? start) - start) / length) }
            .sorted { $0.key < $1.key }.map(\.value)
        let places = stretches.flatMap { [x[$0[0]], x[$0[$0.count - 1]]] }
        let kept = series.map { column in
            column.with(
                stretches.flatMap { stretch in
                    let cells = stretch.map { column[$0] }
                    return [cells.max { level($0) < level($1) } ?? .missing, cells.last ?? .missing]
                })
        }
        self.init(x: x.with(places), series: kept, rows: Array(places.indices))
    }
}
