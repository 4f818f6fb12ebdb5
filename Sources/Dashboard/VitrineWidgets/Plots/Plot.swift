import VitrineFormats
import VitrineJSON
import VitrineSupport

/// What a chart reads: its x, rising unless it has categories, and then a column for each series.
struct Plot: Selection {
    enum Reach {
        /// One figure of each series. The points have to come from history.
        case latest
        /// Points that end at the present, as those of a query do.
        case present
        /// Points of any time or place.
        case any
    }

    private(set) var dataset: Dataset
    var reach = Reach.any
    /// The path of the first series, which may tell its unit.
    var field: String?
    /// Rows whose x could not be read.
    var unplacedCount = 0
    /// The board that each series or category opens, by its name.
    var routes: [String: String] = [:]
    /// Those of each series of a query, for as long as none has been left out.
    var labels: [JSON] = []
    /// What its series were called when it was read, before repeats were numbered.
    private(set) var givenNames: [String] = []
    /// What `overrides` say of some series, by name.
    var looks: [String: SeriesLook] = [:]
    /// The series whose last sample is not a number.
    var endsInNaN: Set<String> = []
    /// Whether each series is named by the upper bound of a bucket.
    var holdsBuckets = false
    /// Whether a time range chose the rows that it was read from.
    var isDated = false

    enum Axis: String { case time, number, category }

    var x: Column { dataset.columns[0] }
    var series: [Column] { Array(dataset.columns.dropFirst()) }

    var endsOutOfStep: Bool { reach == .present && x.cells.suffix(3).compactMap(\.position).endsOutOfStep }

    var axis: Axis {
        switch x.kind {
        case .time, .date: .time
        case .number: .number
        case .text, .boolean: .category
        }
    }
}

extension Plot {
    /// More than any chart could use, and than a server should hold for one.
    static let mostCells = 8_000_000

    init(latest figures: [Column], at time: Timestamp?, field: String? = nil) {
        let x = Column("time", .time, [time.map(Cell.time) ?? .missing])
        self.init(x: x, series: figures)
        (reach, self.field) = (.latest, field)
    }

    /// A query's series, whose types need not be found out. Nil if a filter has made anything else of their points.
    init?(names: [String], onOneGrid points: [[JSON]]) {
        let times = points.first?.compactMap { $0[0]?.int } ?? []
        // Milliseconds since 1970, from 1973 to the year 5000.
        guard times.allSatisfy((100_000_000_000..<100_000_000_000_000).contains),
            zip(times, times.dropFirst()).allSatisfy(<)
        else { return nil }
        var series: [Column] = []
        for (name, points) in zip(names, points) {
            let cells = zip(times, points).compactMap { time, point -> Cell? in
                guard point[0]?.int == time, let figure = point[1], figure.isNull || figure.double != nil else {
                    return nil
                }
                return Cell(figure.double)
            }
            guard cells.count == times.count, points.count == times.count else { return nil }
            series.append(Column(name, .number, cells))
        }
        self.init(x: Column("time", .time, times.map(Cell.time)), series: series)
    }

    /// Puts `rows` in the order of `x`. With `owners`, each of `figures` becomes a series for each owner.
    init(x: Column, figures: [Column], rows all: [Int], owners: Owners? = nil) throws {
        let hasCategories = x.kind == .text
        var rows = all.filter { hasCategories || x[$0].position != nil }
        let unplaced = all.count { row in
            !hasCategories && x[row].position == nil && figures.contains { !$0[row].isBlank }
        }
        if !hasCategories || Quantity.holdsBuckets(x) { rows = Dataset([x]).order(by: x, of: rows) }

        if let owners {
            let (places, slots) = owners.slots(for: rows, along: x)
            guard places.count * owners.names.count * figures.count <= Self.mostCells else {
                throw WidgetError(
                    "\(owners.names.count) series at \(places.count) places are too many to chart. "
                        + "Ask for fewer, or set \"series-by\" to another column or to none.")
            }
            let series = figures.flatMap { figure in
                var cells = owners.names.map { _ in [Cell](repeating: .absent, count: places.count) }
                for (row, slot) in zip(rows, slots) { cells[owners.ofRow[row]][slot] = figure[row] }
                return zip(owners.names, cells).map { name, cells in
                    figure.with(cells, named: figures.count == 1 ? name : "\(name) · \(figure.name)")
                }
            }
            self.init(x: x.with(places), series: series)
        } else {
            let pick = { (column: Column) in column.with(rows.map { column[$0] }) }
            self.init(x: pick(x), series: figures.map(pick))
        }
        (field, unplacedCount) = (figures.first?.name, unplaced)
    }

    /// Those rows, and the series that have any of them.
    func keeping(_ rows: [Int]) -> Plot {
        let columns = dataset.columns.map { column in column.with(rows.map { column[$0] }) }
        var plot = self
        plot.dataset = Dataset(columns.filter { rows.isEmpty || $0.cells.contains { $0 != .absent } })
        return plot
    }

    /// Says which of its figures are none.
    var misfits: String? {
        let texts = series.flatMap { $0.cells.compactMap(\.text) }
        guard let example = texts.last.map(Suggestion.quoted) else { return nil }
        return texts.count == 1
            ? "\(example) is not a number" : "\(example) and \(texts.count - 1) more are not numbers"
    }

    /// The same places with other series.
    func with(_ series: [Column]) -> Plot {
        var plot = self
        plot.dataset = Dataset([x] + series)
        return plot
    }

    /// `rows` has, for each owner of series in their order, a row of theirs.
    func linked(by links: RowLinks?, at rows: @autoclosure () -> [Int]) -> Plot {
        guard let links, case let rows = rows(), !rows.isEmpty else { return self }
        var plot = self
        for (index, column) in series.enumerated() {
            plot.routes[column.name] = links[rows[index % rows.count]]?.description
        }
        return plot
    }

    private init(x: Column, series: [Column]) {
        self.init(dataset: Dataset([x] + zip(series, series.map { $0.name.cut() }.madeUnique).map { $0.shown(as: $1) }))
        givenNames = series.map(\.name)
    }
}
