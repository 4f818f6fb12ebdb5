import VitrineFormats
import VitrineJSON
import VitrineStore

extension OwnPoints {
    static let most = 1000

    /// More rows than can be drawn become two points for each stretch, in which every series has its two extremes.
    ///
    /// The series at the places in `stacked` keep the rows of their least and greatest total instead, since a stack of
    /// their own extremes would reach a height that it never had.
    init(x: Column, series: [Column], rows: [Int], stacked: [Int] = [], endsOutOfStep: Bool = false) {
        func place(_ row: Int) -> JSON { x[row].position.map(JSON.number) ?? .string(x[row].text?.cut() ?? "") }
        func point(_ row: Int) -> ChartPoint { ChartPoint(at: place(row), series.map { $0[row].number }) }

        // The first and the last point stay as they are.
        let size = rows.count <= Self.most ? 1 : (rows.count - 3) / (Self.most / 2 - 1) + 1
        let inner = rows.dropFirst().dropLast()
        let stretches =
            rows.count < 2
            ? [rows[...]]
            : [rows.prefix(1)] + stride(from: 1, to: inner.endIndex, by: size).map { inner[$0...].prefix(size) } + [
                rows.suffix(1)
            ]

        let points = stretches.flatMap { stretch -> [ChartPoint] in
            guard stretch.count > 2 else { return stretch.map(point) }
            let ofStack = Self.extremes(in: stretch) { row in
                stacked.compactMap { series[$0][row].number }.reduce(nil) { ($0 ?? 0) + abs($1) }
            }
            let extremes = series.enumerated().map { index, column in
                stacked.contains(index) ? ofStack : Self.extremes(in: stretch) { column[$0].number }
            }
            guard let first = extremes.compactMap({ $0?.first }).min(),
                let last = extremes.compactMap({ $0?.last }).max()
            else { return stretch.prefix(1).map(point) }
            let both = [
                ChartPoint(
                    at: place(first),
                    zip(series, extremes).map { column, rows in rows.flatMap { column[$0.first].number } }),
                ChartPoint(
                    at: place(last),
                    zip(series, extremes).map { column, rows in rows.flatMap { column[$0.last].number } }),
            ]
            return first == last ? [both[0]] : both
        }
        let summaries = series.map { column in
            HistorySeries(name: column.name, points: stretches.compactMap { column.summary(of: $0, along: x) })
        }
        self.init(
            points: points, series: summaries, tallies: series.map { $0.tally(of: rows, endsOutOfStep: endsOutOfStep) },
            isDated: x.kind == .time || x.kind == .date, isDaily: x.kind == .date)
    }

    /// The rows of the least and the greatest number, in their own order.
    static func extremes(in rows: some Sequence<Int>, of number: (Int) -> Double?) -> (first: Int, last: Int)? {
        let numbers = rows.compactMap { row in number(row).map { (row: row, number: $0) } }
        guard let least = numbers.min(by: { $0.number < $1.number }),
            let most = numbers.max(by: { $0.number < $1.number })
        else { return nil }
        return (min(least.row, most.row), max(least.row, most.row))
    }
}

extension Column {
    func tally(of rows: [Int], endsOutOfStep: Bool = false) -> Tally {
        let extra = endsOutOfStep && rows.last == cells.count - 1 ? rows.last : nil
        return Tally(rows.compactMap { $0 == extra ? nil : self[$0].number }, extra: extra.flatMap { self[$0].number })
    }

    fileprivate func summary(of rows: ArraySlice<Int>, along x: Column) -> HistoryPoint? {
        let numbers = rows.compactMap { self[$0].number }
        guard let least = numbers.min(), let most = numbers.max(), let first = rows.first else { return nil }
        let mean = numbers.reduce(0) { $0 + $1 / Double(numbers.count) }
        let time = x[first].position.flatMap { Int(exactly: $0) } ?? 0
        return HistoryPoint(time: time, min: least, mean: mean, max: most, count: numbers.count)
    }
}
