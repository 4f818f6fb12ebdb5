import VitrineWidgets

/// Places the widgets of one section, and their copies, on a grid.
struct Placement {
    struct Item {
        let size: WidgetSize
        /// Where the file puts it, if anywhere. No two of these overlap.
        let area: GridArea?
        let copies: Int
        /// How many copies share its width, if they do.
        var sharing: Int?
    }

    /// For each item, the area of each of its copies.
    private(set) var areas: [[GridArea]]
    /// For each row, a bit for each column that is taken.
    private var taken: [UInt32] = []
    private let columns: Int

    init(_ items: [Item], columns: Int) {
        (self.columns, areas) = (columns, items.map { _ in [] })
        placeFixed(items)
        // Where the search for each size ended. Nothing before that can have become free.
        var searched: [WidgetSize: Int] = [:]
        for (index, item) in items.enumerated() where item.area == nil {
            for _ in 0..<item.copies {
                areas[index].append(takeFirstFree(item.size, from: &searched[item.size, default: 0]))
            }
        }
    }

    var rowCount: Int { taken.count }

    /// Copies run to the right as far as the next widget, then wrap, and push down whatever is beneath them.
    private mutating func placeFixed(_ items: [Item]) {
        let fixed = items.compactMap(\.area)
        let perRow = items.map { item in
            guard let area = item.area, item.copies > 1 else { return 1 }
            if let sharing = item.sharing { return min(sharing, item.copies, area.size.columns) }
            let neighbours = fixed.filter { $0.column > area.column && $0.rows.overlaps(area.rows) }
            return ((neighbours.map(\.column).min() ?? columns) - area.column) / area.size.columns
        }
        var addedRows: [Int: Int] = [:]
        for (item, perRow) in zip(items, perRow) where item.copies > perRow {
            guard let bottom = item.area?.rows.upperBound else { continue }
            addedRows[bottom] = max(addedRows[bottom] ?? 0, (item.copies - 1) / perRow * item.size.rows)
        }
        for (index, item) in items.enumerated() {
            guard let first = item.area else { continue }
            let top = addedRows.filter { $0.key <= first.row }.values.reduce(first.row, +)
            for copy in 0..<item.copies {
                let (down, across) = copy.quotientAndRemainder(dividingBy: perRow[index])
                let edge = { (place: Int) in place * item.size.columns / (item.sharing == nil ? 1 : perRow[index]) }
                let area = GridArea(
                    column: first.column + edge(across), row: top + down * item.size.rows,
                    size: WidgetSize(columns: edge(across + 1) - edge(across), rows: item.size.rows))
                take(area)
                areas[index].append(area)
            }
        }
    }

    private mutating func takeFirstFree(_ size: WidgetSize, from cell: inout Int) -> GridArea {
        while true {
            let area = GridArea(column: cell % columns, row: cell / columns, size: size)
            let isFree = area.rows.clamped(to: taken.indices).allSatisfy { taken[$0] & Self.bits(of: area) == 0 }
            if isFree, area.column == 0 || area.columns.upperBound <= columns {
                take(area)
                return area
            }
            cell += 1
        }
    }

    private mutating func take(_ area: GridArea) {
        taken += repeatElement(0, count: max(area.rows.upperBound - taken.count, 0))
        for row in area.rows { taken[row] |= Self.bits(of: area) }
    }

    private static func bits(of area: GridArea) -> UInt32 { (1 << area.size.columns - 1) << area.column }
}
