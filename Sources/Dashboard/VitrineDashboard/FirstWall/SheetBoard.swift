import VitrineConfig
import VitrineFormats

/// A board for a file of rows, chosen by what its columns hold. A figure is added up only if its name says that it can be.
struct SheetBoard {
    private typealias Card = (title: String, keys: DraftKeys)

    private static let mostFigures = 4
    private static let mostKinds = 20

    /// Why some columns are neither dates nor figures yet.
    let doubts: [String]
    private let numbers: [Column]
    private let time: Column?
    /// Those of text, and then those of ids.
    private let labels: [Column]
    /// Without those that only sum up others.
    private let rows: [Int]

    init(_ records: Records) {
        let dataset = Dataset(findingTotalsIn: records.names.prefix(50).map { records.column(FieldPath($0)) })
        let columns = dataset.columns.filter { $0.doubt == nil && !$0.cells.allSatisfy(\.isBlank) }
        let numeric = columns.filter { $0.kind == .number }
        let step = columns.first.flatMap { $0.kind == .number && ColumnName($0.name).isSequence ? $0 : nil }
        doubts = dataset.columns.compactMap(\.doubt?.message)
        time = columns.first { $0.kind == .time || $0.kind == .date } ?? step
        numbers = numeric.filter { !ColumnName($0.name).isCode && !ColumnName($0.name).isSequence }
        labels =
            columns.filter { $0.kind == .text && !ColumnName($0.name).isRemark }
            + numeric.filter { ColumnName($0.name).isCode }
        rows = dataset.rows.filter { !dataset.totals.contains($0) }
    }

    func add(to wall: inout WallDraft, named name: String, source: DraftKeys) {
        let id = wall.id(for: "\(name)-file")
        wall.sources[id] = source
        let summaries = time.map(cards(over:)) ?? totals + bars
        let cards = summaries + [("Rows", ["type": "table", "size": summaries.isEmpty ? "4x4" : "4x2"])]
        wall.addBoard(name, widgets: cards.map { ($0, $1.adding(["source": id])) })
    }

    /// Rows over time are readings, of one thing or of several, unless they are dealings with amounts.
    private func cards(over time: Column) -> [Card] {
        let (kinds, times) = (kinds, count(of: [time]))
        if let kinds, count(of: [time, kinds]) == rows.count, amounts.isEmpty || times * 3 <= rows.count * 2 {
            return charts(over: time, by: kinds)
        }
        let isOneSeries = times == rows.count && !labels.contains(where: recurs)
        guard isOneSeries else { return amounts.isEmpty ? charts(over: time, by: kinds) : totals + bars }
        return tiles(of: figures) { ("Latest \($0.name)", ["reduce": "last"]) } + charts(over: time, by: nil)
    }

    private var figures: [Column] { Array(numbers.prefix(Self.mostFigures)) }

    /// None where rows differ in their currency or unit.
    private var amounts: [Column] {
        guard !labels.contains(where: { ColumnName($0.name).isMeasure && count(of: [$0]) > 1 }) else { return [] }
        return Array(numbers.filter { ColumnName($0.name).isAmount }.prefix(Self.mostFigures))
    }

    /// The column that sorts the rows into a few groups.
    private var kinds: Column? { labels.first { recurs($0) && count(of: [$0]) <= Self.mostKinds } }

    private func recurs(_ label: Column) -> Bool { count(of: [label]) > 1 && count(of: [label]) < rows.count }

    private var totals: [Card] { tiles(of: amounts) { (Self.total($0), ["reduce": "sum", "sparkline": false]) } }

    private static func total(_ amount: Column) -> String {
        amount.name.lowercased().contains("total") ? amount.name : "Total \(amount.name)"
    }

    /// Amounts for each group, or else every figure for each row that has a name of its own.
    private var bars: [Card] {
        let groups = amounts.isEmpty ? nil : kinds
        guard let label = groups ?? labels.first(where: { $0.kind == .text && count(of: [$0]) == rows.count }) else {
            return []
        }
        return panels(of: groups == nil ? figures : amounts, rows: count(of: [label]) <= 3 ? 1 : 2) {
            (
                "\(groups == nil ? $0.name : Self.total($0)) by \(label.name)",
                ["type": "bars", "label": label.name, "reduce": groups == nil ? nil : "sum", "order": "largest"]
            )
        }
    }

    /// How many different combinations these columns have.
    private func count(of columns: [Column]) -> Int { Set(rows.map { row in columns.map { $0[row] } }).count }

    private func charts(over time: Column, by kinds: Column?) -> [Card] {
        panels(of: figures, rows: 2) {
            ($0.name, ["type": "chart", "x": time.name, "series-by": kinds?.name ?? "none"])
        }
    }

    /// A row of the grid, with a number for each.
    private func tiles(of figures: [Column], _ make: (Column) -> Card) -> [Card] {
        figures.enumerated().map { index, figure in
            let (card, width) = (make(figure), 4 / figures.count + (index < 4 % figures.count ? 1 : 0))
            let keys: DraftKeys = ["type": "number", "value": figure.name, "size": "\(width)x1"]
            return (card.title, keys.adding(card.keys))
        }
    }

    /// Two to a row.
    private func panels(of figures: [Column], rows: Int, _ make: (Column) -> Card) -> [Card] {
        figures.enumerated().map { index, figure in
            let (card, isAlone) = (make(figure), index == figures.count - 1 && index.isMultiple(of: 2))
            return (card.title, card.keys.adding(["value": figure.name, "size": "\(isAlone ? 4 : 2)x\(rows)"]))
        }
    }
}
