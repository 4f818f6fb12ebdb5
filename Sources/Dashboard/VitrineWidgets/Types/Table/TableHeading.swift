import VitrineFormats
import VitrineJSON
import VitrineSupport

/// One column of a table, as it is shown.
struct TableHeading: Sendable {
    let column: TableColumn
    let title: String
    let isNumeric: Bool
    /// What the file and the source say.
    let given: NumberFormat
    /// The same, filled in from the column's cells.
    let format: NumberFormat
    /// Where its bars start and end.
    private(set) var scale: (min: Double, max: Double)?
    let series: CellSeries?

    var key: FieldPath { column.field }

    init(_ column: TableColumn, cells: Column, series: CellSeries?, given: NumberFormat, totals: Set<Int>) {
        (self.column, self.series, self.given) = (column, series, given)
        (title, isNumeric) = (column.title ?? column.field.description.asTitle, cells.kind == .number)
        format = given.filled(from: cells, linesUp: true)
        guard column.drawing == .bar else { return }
        let tally = cells.tally(of: cells.cells.indices.filter { !totals.contains($0) })
        scale = (column.min ?? min(tally.min ?? 0, 0), column.max ?? format.whole ?? max(tally.max ?? 0, 0))
    }

    func judge(_ cell: Cell, row: Int) -> Finding {
        var finding = column.thresholds.judge(cell, named: "")
        if column.reducer?.isLast == true, series?.stopped.contains(row) == true {
            finding.level = max(finding.level, column.thresholds.level(of: .missing))
        }
        return finding
    }

    var json: JSON {
        var json: JSONObject = [
            "key": .string(key.description), "title": .string(title), "numeric": .bool(isNumeric),
            "format": format.json,
        ]
        if column.drawing != .text { json["cell"] = .string(column.drawing.rawValue) }
        (json["min"], json["max"]) = (scale.map { .number($0.min) }, scale.map { .number($0.max) })
        json["total"] = column.total.map { .string($0.title ?? "Last") }
        return .object(json)
    }
}
