import VitrineConfig
import VitrineWidgets

/// The cells that a board's widgets are placed on.
package struct Grid: Equatable {
    static let usual = Grid(columns: 4, rowHeight: nil)
    static let mostRows = 100
    /// In pixels at the usual font size, each with the gap that follows it.
    private static let usualRow = 192
    private static let fineGap = 8

    package let columns: Int
    /// In pixels at the usual font size. Nil for the usual rows, which stretch to fill the screen.
    package let rowHeight: Int?

    var largestSize: WidgetSize { WidgetSize(columns: columns, rows: self == .usual ? 4 : Self.mostRows) }

    private var row: Int { rowHeight.map { $0 + Self.fineGap } ?? Self.usualRow }

    /// What covers about as much of this grid as `size` does of `other`.
    func size(like size: WidgetSize, on other: Grid) -> WidgetSize {
        func scaled(_ cells: Int, _ numerator: Int, _ denominator: Int) -> Int {
            max((2 * cells * numerator + denominator) / (2 * denominator), 1)
        }
        return WidgetSize(
            columns: scaled(size.columns, columns, other.columns), rows: scaled(size.rows, other.row, row))
    }
}

extension Grid {
    init(_ keys: ConfigKeys) {
        columns = keys.optional("columns", .integer(in: 1...24), "The columns of its grid; 4 if unset.") ?? 4
        rowHeight = keys.optional(
            "row-height", .integer(in: 10...400), "The height of a row in pixels, for a finer grid than the usual.")
    }
}

/// A rectangle of cells, counted from 0.
package struct GridArea: Equatable {
    package var column: Int
    package var row: Int
    package let size: WidgetSize

    var columns: Range<Int> { column..<column + size.columns }
    var rows: Range<Int> { row..<row + size.rows }

    func overlaps(_ other: GridArea) -> Bool { columns.overlaps(other.columns) && rows.overlaps(other.rows) }
}
