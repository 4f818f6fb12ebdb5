import VitrineBoards
import VitrineJSON
import VitrineSupport

/// What one viewer's page holds, from the top down.
struct BoardLayout {
    struct Section {
        let planned: PlannedSection
        let isCollapsed: Bool
        let widgets: [PlannedWidget]

        func looksLike(_ other: Section) -> Bool { planned === other.planned && isCollapsed == other.isCollapsed }
    }

    /// More would bring a browser to its knees.
    private static let mostShown = 1000

    let plan: BoardPlan
    private(set) var sections: [Section] = []
    /// Holding this keeps them running.
    private(set) var running = RunningCopies()
    private let grid: Grid?
    private var isCut = false

    init(of plan: BoardPlan, collapsed: [String: Bool], only: [String]?) {
        (self.plan, grid) = (plan, only == nil ? plan.grid : nil)
        var room = Self.mostShown
        func fitting(_ all: [PlannedWidget]) -> [PlannedWidget] {
            defer { room = max(room - all.count, 0) }
            isCut = all.count > room
            return Array(all.prefix(room))
        }
        if let only, let first = plan.sections.first {
            let named = only.flatMap(plan.widgets(answeringTo:)).uniqued(by: \.id)
            sections = [Section(planned: first, isCollapsed: false, widgets: fitting(named))]
        } else {
            sections = plan.sections.compactMap { section in
                guard !isCut else { return nil }
                let isCollapsed = collapsed[section.id] ?? section.isCollapsed
                return Section(
                    planned: section, isCollapsed: isCollapsed, widgets: isCollapsed ? [] : fitting(section.widgets))
            }
        }
    }

    var widgets: [PlannedWidget] { sections.flatMap(\.widgets) }
    var headed: [Section] { grid == nil ? [] : sections.filter { $0.planned.title != nil } }

    /// The names of the board's slots, in reading order.
    var slots: [String] {
        sections.flatMap { ($0.planned.title == nil ? [] : [$0.slot]) + $0.widgets.map(\.id) }
    }

    var notices: [String] {
        let cut = "A page shows at most \(Self.mostShown) widgets. Choose fewer values, or close some sections."
        let refusal =
            "This server runs at most \(Explorer.mostCopies) widgets for other choices than the default, and "
            + "\(running.refusedCount) of this one's are waiting for room."
        return (isCut ? [cut] : []) + (running.refusedCount > 0 ? [refusal] : [])
    }

    /// While widgets are still being made, the page ends with the last that is running.
    func with(_ running: RunningCopies) -> BoardLayout {
        var layout = self
        layout.running = running
        if running.waitingCount > 0, let last = running.copies.last?.planned,
            let end = sections.firstIndex(where: { $0.widgets.contains { $0 === last } })
        {
            layout.sections = Array(sections[...end])
        }
        return layout
    }

    /// Null where the widgets are left to flow. A heading takes a row of its own, whose height is its own too.
    var json: JSON {
        guard let grid else { return nil }
        var (top, tracks, areas) = (0, [JSON](), JSONObject())
        for section in sections {
            if section.planned.title != nil {
                areas[section.sceneID] = [0, .integer(top), .integer(grid.columns), 1]
                tracks.append(0)
                top += 1
            }
            guard !section.widgets.isEmpty else { continue }
            for widget in section.widgets {
                let (area, size) = (widget.area, widget.area.size)
                areas["widget:\(widget.id)"] = .array(
                    [area.column, top + area.row, size.columns, size.rows].map(JSON.integer))
            }
            tracks.append(.integer(section.planned.rowCount))
            top += section.planned.rowCount
        }
        return [
            "columns": .integer(grid.columns), "rowHeight": JSON(grid.rowHeight), "rows": .array(tracks),
            "areas": .object(areas),
        ]
    }
}

extension BoardLayout.Section {
    /// No widget's id starts so.
    var slot: String { "~section:\(planned.id)" }
    var sceneID: String { "section:\(planned.id)" }
}
