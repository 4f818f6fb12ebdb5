import VitrineAccess
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineWidgets

/// Which of the wall's ids and names belong to boards that have `allow`.
struct Restrictions {
    private static let (collection, key) = ("restricted", "ids")

    private(set) var boards: Set<String> = []
    /// The ids that were last on such a board, or that only its charts mark. What is pushed to them, and their past
    /// alerts, are for admins: taking a board out of the file must not publish its figures.
    private(set) var withheld: Set<String> = []

    private var boardsByWidget: [String: String] = [:]
    private var boardsBySource: [String: Set<String>] = [:]
    private var remembered: Set<String> = []

    mutating func apply(_ wall: WallDefinition, rememberingIn store: any Store) {
        let (limited, open) = (
            wall.boards.filter { $0.allowedGroups != nil }, wall.boards.filter { $0.allowedGroups == nil }
        )
        (boards, boardsByWidget, boardsBySource) = (Set(limited.map(\.id.value)), [:], [:])
        for board in limited {
            for widget in board.widgets { boardsByWidget[widget.id.value] = board.id.value }
        }
        for board in wall.boards {
            for case .named(let name) in board.sourceReferences {
                boardsBySource[name.value, default: []].insert(board.id.value)
            }
        }

        func ids(on boards: [BoardDefinition]) -> [String] {
            boards.flatMap(\.widgets).flatMap { [$0.id.value] + $0.widget.eventIDs }
        }
        let stored = Set(store.records(in: Self.collection)[Self.key]?.array?.compactMap(\.string) ?? [])
        remembered = remembered.union(stored).union(ids(on: limited)).subtracting(ids(on: open))
        withheld = remembered.subtracting(boardsByWidget.keys)
        guard remembered != stored else { return }
        let record = remembered.isEmpty ? JSON?.none : .array(remembered.sorted().map(JSON.string))
        _ = store.setRecord(record, for: Self.key, in: Self.collection).subscribe { _ in }
    }

    func hidesNothing(from clearance: Clearance) -> Bool {
        clearance == .everything || withheld.isEmpty && boards.allSatisfy(clearance.covers)
    }

    func shows(board id: String, to clearance: Clearance) -> Bool { !boards.contains(id) || clearance.covers(id) }

    /// It takes a copy's id too.
    func shows(widget id: String, to clearance: Clearance) -> Bool {
        guard !boardsByWidget.isEmpty || !withheld.isEmpty, clearance != .everything else { return true }
        let id = WidgetCopy.widgetID(of: id)
        return boardsByWidget[id].map(clearance.covers) ?? !withheld.contains(id)
    }

    /// By its name in the pool: its own, `WIDGET#N`, `COPY@N` or `BOARD$VARIABLE`. One that no board uses may be meant
    /// for any.
    func shows(source name: String, to clearance: Clearance) -> Bool {
        let owner = String(name.prefix { !"#@$".contains($0) })
        guard owner != name else { return boardsBySource[name]?.contains { shows(board: $0, to: clearance) } == true }
        return name.contains("$") ? shows(board: owner, to: clearance) : shows(widget: owner, to: clearance)
    }
}
