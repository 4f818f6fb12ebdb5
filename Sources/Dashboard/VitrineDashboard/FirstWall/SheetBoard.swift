import VitrineConfig
import VitrineFormats

/// A board for a file of rows, chosen by what its columns hold. Each title says what was done to the figures.
struct SheetBoard {
    private typealias Card = (title: String, keys: DraftKeys)

    private static let mostFigures = 4
    private static let mostKinds = 20

    /// Why some columns are neither dates nor figures yet.
    let doubts: [String]
    private let figures: [Column]
    private let time: Column?
    private let labels: [Column]
    /// Without those that only sum up others.
    private let rows: [Int]

    init(_ records: Records) {
        let dataset = Dataset(findingTotalsIn: records.names.prefix(50).map { records.column(FieldPath($0)) })
        let columns = dataset.columns.filter { $0.doubt == nil && !$0.cells.allSatisfy(\.isBlank) }
        let numbers = columns.filter { $0.kind == .number && !ColumnName($0.name).isCode }
        let step = numbers.count > 1 ? numbers.first.flatMap { ColumnName($0.name).isSequence ? $0 : nil } : nil
        doubts = dataset.columns.compactMap(\.doubt?.message)
        time = columns.first { $0.kind == .time || $0.kind == .date } ?? step
        figures = Array(numbers.filter { $0.name != step?.name }.prefix(Self.mostFigures))
        labels = columns.filter { $0.kind == .text && !ColumnName($0.name).isRemark }
        rows = dataset.rows.filter { !dataset.totals.contains($0) }
    }

    func add(to wall: inout WallDraft, named name: String, source: DraftKeys) {
        let id = wall.id(for: "\(name)-file")
        wall.sources[id] = source
        let summaries = summaries
        let cards = summaries + [("Rows", ["type": "table", "size": summaries.isEmpty ? "4x4" : "4x2"])]
        wall.addBoard(name, widgets: cards.map { ($0, $1.adding(["source": id])) })
    }

    private var summaries: [Card] {
        let kinds = labels.first { (2..<max(2, min(rows.count, Self.mostKinds + 1))).contains(count(of: [$0])) }
        if let time, count(of: [time]) == rows.count, kinds == nil || !hasAmounts {
            return tiles { ("Latest \($0.name)", ["value": $0.name, "reduce": "last"]) } + charts(over: time, by: nil)
        }
        // With a row for most kinds at each time, each kind is a series.
        if let time, let kinds, count(of: [time, kinds]) == rows.count, count(of: [time]) * 3 <= rows.count * 2 {
            return charts(over: time, by: kinds)
        }
        let totals = tiles { figure in
            let (word, reducer) = Self.summing(figure)
            return ("\(word) \(figure.name)", ["value": figure.name, "reduce": reducer, "sparkline": false])
        }
        let label = kinds ?? labels.first { count(of: [$0]) == rows.count }
        return totals + (label.map(bars) ?? [])
    }

    private func bars(by label: Column) -> [Card] {
        let count = count(of: [label])
        return panels(rows: count <= 3 ? 1 : 2) { figure in
            let keys: DraftKeys = ["type": "bars", "label": label.name, "value": figure.name, "order": "largest"]
            guard count < rows.count else { return ("\(figure.name) by \(label.name)", keys) }
            let (word, reducer) = Self.summing(figure)
            return ("\(word) \(figure.name) by \(label.name)", keys.adding(["reduce": reducer]))
        }
    }

    /// Rows with money and a recurring name are dealings, of which the last says little.
    private var hasAmounts: Bool { figures.contains { $0.notation.unit != nil && Self.summing($0).reducer == "sum" } }

    /// Shares and temperatures do not add up.
    private static func summing(_ figure: Column) -> (word: String, reducer: String) {
        figure.notation.unit?.contains(where: "%°".contains) == true ? ("Mean", "mean") : ("Total", "sum")
    }

    /// How many different combinations these columns have.
    private func count(of columns: [Column]) -> Int { Set(rows.map { row in columns.map { $0[row] } }).count }

    private func charts(over time: Column, by kinds: Column?) -> [Card] {
        panels(rows: 2) {
            ($0.name, ["type": "chart", "x": time.name, "value": $0.name, "series-by": kinds?.name ?? "none"])
        }
    }

    /// A row of the grid, with a number for each figure.
    private func tiles(_ make: (Column) -> Card) -> [Card] {
        figures.map(make).enumerated().map { index, card in
            let width = 4 / figures.count + (index < 4 % figures.count ? 1 : 0)
            return (card.title, (["type": "number", "size": "\(width)x1"] as DraftKeys).adding(card.keys))
        }
    }

    /// Two to a row.
    private func panels(rows: Int, _ make: (Column) -> Card) -> [Card] {
        figures.map(make).enumerated().map { index, card in
            let isAlone = index == figures.count - 1 && index.isMultiple(of: 2)
            return (card.title, card.keys.adding(["size": "\(isAlone ? 4 : 2)x\(rows)"]))
        }
    }
}
