import VitrineFormats
import VitrineJSON

/// A chart's series, read from any of the shapes in which sources and jobs give them.
struct Plot {
    typealias Field = (name: String, path: FieldPath)

    enum Axis: String { case time, number, category }

    static let mostPoints = 1000
    static let mostSeries = 20

    let axis: Axis
    let series: [String]
    /// The newest value of each series.
    let latest: [Double?]
    /// Where those stand along the bottom, if they came with a place.
    let latestX: JSON?
    /// Rows of `[x, value, ...]`. Nil if there is only the latest, and the points have to come from history.
    let points: [JSON]?
    /// The path of the first series, which may tell its unit.
    let field: String?

    init(series: [String], latest: [Double?], field: String?) {
        self.series = Array(series.prefix(Self.mostSeries)).madeUnique
        self.latest = Array(latest.prefix(Self.mostSeries))
        (axis, points, latestX, self.field) = (.time, .none, .none, field)
    }

    init(categories: [(label: String, value: Double?)]) {
        self.init(axis: .category, series: [Figure.series], rows: categories.map { (.string($0.label), [$0.value]) })
    }

    /// A Prometheus range: `[{name, points: [[time, value]]}]`.
    init(namedSeries all: [JSON]) {
        let shown = all.prefix(Self.mostSeries)
        var columns: [Int: [Double?]] = [:]
        for (column, series) in shown.enumerated() {
            for point in series["points"]?.array ?? [] {
                guard let time = point[0]?.timestamp else { continue }
                columns[time, default: Array(repeating: nil, count: shown.count)][column] = point[1]?.numeric
            }
        }
        self.init(
            axis: .time, series: shown.map { $0["name"]?.displayText ?? Figure.series },
            rows: columns.map { (.integer($0.key), $0.value) })
    }

    /// Records, pairs or bare numbers. Nil if there are none.
    init?(rows: [JSON], x: FieldPath?, fields: [Field]) throws {
        guard let first = try rows.withinRowLimit().first else { return nil }
        let xKey = x.map { "\($0)" } ?? (first["x"] != nil ? "x" : first.object?.first?.key)
        let xs = try x?.values(in: rows) ?? rows.enumerated().map { $1[xKey ?? ""] ?? $1[0] ?? .integer($0) }
        var columns = try fields.map { ($0.name, try $0.path.values(in: rows)) }
        if fields.isEmpty { columns = Self.numericColumns(of: rows, besides: xKey) }
        guard !columns.isEmpty else {
            throw WidgetError("No column holds numbers. Pick one with \"value:\"; for the first row, \(first.outline).")
        }
        columns = Array(columns.prefix(Self.mostSeries))

        let (times, numbers) = (xs.compactMap(\.timestamp), xs.compactMap(\.numeric))
        let (axis, positions): (Axis, [JSON]) =
            times.count == xs.count
            ? (.time, times.map(JSON.integer))
            : numbers.count == xs.count
                ? (.number, numbers.map(JSON.number)) : (.category, xs.map { .string($0.displayText) })
        self.init(
            axis: axis, series: columns.map(\.0),
            rows: positions.enumerated().map { index, position in (position, columns.map { $0.1[index].numeric }) })
    }

    private init(axis: Axis, series: [String], rows: [(x: JSON, values: [Double?])]) {
        let sorted = axis == .category ? rows : rows.sorted { $0.x.double ?? 0 < $1.x.double ?? 0 }
        self.axis = axis
        self.series = series.madeUnique
        latest = sorted.last?.values ?? series.map { _ in nil }
        latestX = sorted.last?.x
        let shown = axis == .category ? Array(sorted.prefix(Self.mostPoints)) : Self.thinned(sorted)
        points = shown.map { .array([$0.x] + $0.values.map(JSON.init)) }
        field = series.first
    }

    private static func numericColumns(of rows: [JSON], besides xKey: String?) -> [(String, [JSON])] {
        guard let keys = rows.first?.object?.map(\.key) else { return [(Figure.series, rows.map { $0[1] ?? $0 })] }
        // One pass over the cells that exist, since the first row may have thousands of keys that the others lack.
        var numeric: Set<String> = []
        for row in rows {
            for (key, cell) in row.object ?? [:] where cell.numeric != nil { numeric.insert(key) }
        }
        return keys.filter { $0 != xKey && numeric.contains($0) }.prefix(mostSeries)
            .map { key in (key == "y" ? Figure.series : key.cut(), rows.map { $0[key] ?? nil }) }
    }

    /// Averages neighbours until they fit. A stretch with no values stays a gap.
    private static func thinned(_ rows: [(x: JSON, values: [Double?])]) -> [(x: JSON, values: [Double?])] {
        guard rows.count > mostPoints else { return rows }
        let size = (rows.count + mostPoints - 1) / mostPoints
        return stride(from: 0, to: rows.count, by: size).map { start in
            let group = rows[start..<min(start + size, rows.count)]
            let means = rows[start].values.indices.map { column -> Double? in
                let values = group.compactMap { $0.values[column] }
                return values.isEmpty ? nil : values.reduce(0) { $0 + $1 / Double(values.count) }
            }
            return (rows[start].x, means)
        }
    }
}
