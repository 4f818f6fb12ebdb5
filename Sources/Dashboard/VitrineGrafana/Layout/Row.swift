import VitrineJSON
import VitrineSupport

/// A dashboard's panels under one heading, or before any, each in its place.
struct Row {
    struct Slot {
        let panel: Part
        var column: Int
        var row: Int
        var width: Int
        let height: Int
    }

    static let columns = 24
    /// In pixels. The gap between two rows is 8 more.
    static let height = 30
    private static let mostRows = 100

    var title: String?
    var isCollapsed = false
    var repeatsOver: String?
    var slots: [Slot] = []

    static func all(in dashboard: Part) -> [Row] {
        (dashboard.panels.isSet || !dashboard.rows.isSet
            ? ofGrid(dashboard.panels.items) : ofOldRows(dashboard.rows.items))
    }

    private init(heading: Part? = nil, isCollapsed: Bool = false) {
        title = heading.map { $0.title.string ?? "Row" }
        (self.isCollapsed, repeatsOver) = (isCollapsed, heading?.repeat.string)
    }

    private static func ofGrid(_ panels: [Part]) -> [Row] {
        var (rows, isInCopy) = ([Row()], false)
        for slot in slots(of: panels) {
            let panel = slot.panel
            if panel.json["type"] == "row" {
                isInCopy = isCopy(panel)
                guard !isInCopy else { continue }
                var row = Row(heading: panel, isCollapsed: panel.collapsed.isTrue)
                row.slots = slots(of: panel.panels.items).filter { !isCopy($0.panel) }
                rows.append(row)
            } else if !isInCopy, !isCopy(panel) {
                // A collapsed row holds its own, so what follows it stands under no heading.
                if rows[rows.count - 1].isCollapsed { rows.append(Row()) }
                rows[rows.count - 1].slots.append(slot)
            }
        }
        return rows
    }

    /// In reading order. One without a place follows the one before it.
    private static func slots(of panels: [Part]) -> [Slot] {
        var next = (column: 0, row: 0)
        return panels.filter { $0.json.object != nil }.map { panel in
            let area = panel.gridPos
            let width = min(max(area.w.integer ?? panel.span.integer.map { $0 * 2 } ?? 12, 1), columns)
            let (column, row) = (
                area.x.integer ?? (next.column + width > columns ? 0 : next.column), area.y.integer ?? next.row
            )
            next = (column + width, row)
            for read in [area, panel.span, panel.height] { read.dismiss() }
            return Slot(
                panel: panel, column: min(max(column, 0), columns - width), row: row, width: width,
                height: min(max(area.h.integer ?? 8, 1), mostRows))
        }
        .enumerated().sorted {
            $0.1.panel.gridPos.isSet && $1.1.panel.gridPos.isSet
                ? ($0.1.row, $0.1.column) < ($1.1.row, $1.1.column) : ($0.1.row, $0.0) < ($1.1.row, $1.0)
        }.map(\.element)
    }

    private static func ofOldRows(_ old: [Part]) -> [Row] {
        let hasHeadings = old.contains { $0.collapse.isTrue || $0.showTitle.isTrue || $0.repeat.isSet }
        return old.filter { !$0.repeatIteration.isSet }.map { given in
            var (row, column, line) = (
                Row(heading: hasHeadings ? given : nil, isCollapsed: given.collapse.isTrue), 0, 0
            )
            for panel in given.panels.items where panel.json.object != nil && !isCopy(panel) {
                let width = min(max(2 * (panel.span.integer ?? 4), 2), columns)
                let pixels =
                    [panel.height, given.height].lazy.compactMap { $0.string?.prefix { $0.isNumber } }.compactMap {
                        Int($0)
                    }.first ?? 250
                if column + width > columns { (column, line) = (0, line + 1) }
                panel.gridPos.dismiss()
                row.slots.append(
                    Slot(
                        panel: panel, column: column, row: line, width: width,
                        height: min((min(max(pixels, 90), 10_000) + 37) / 38, mostRows)))
                column += width
            }
            return row
        }
    }

    private static func isCopy(_ panel: Part) -> Bool { panel.repeatPanelId.isSet || panel.repeatedByRow.isSet }

    /// Each panel as far up as those before it let it go, as Grafana has it. None then overlaps another.
    mutating func compact() {
        var tops = [Int](repeating: 0, count: Self.columns)
        for index in slots.indices {
            let taken = slots[index].column..<slots[index].column + slots[index].width
            slots[index].row = tops[taken].max() ?? 0
            for column in taken { tops[column] = slots[index].row + slots[index].height }
        }
    }
}
