import VitrineFormats
import VitrineJSON
import VitrineSupport

/// One of the tables that a `transform` passes from step to step. At first, each series of a query is one.
struct Frame: Sendable {
    struct Field: Sendable {
        var name: String
        let kind: Column.Kind
        var cells: [Cell]
        /// The labels and the query of the series that it comes from.
        var identity: JSON = [:]

        var column: Column { Column(name, kind, cells) }
        var query: String? { identity[JSON.queryLabel]?.string }
        var labels: JSONObject { identity.object?.filter { $0.key != JSON.queryLabel } ?? [:] }

        func with(_ cells: [Cell]) -> Field { Field(name: name, kind: kind, cells: cells, identity: identity) }
    }

    static let timeName = "Time"
    static let valueName = "Value"
    private static let mostCells = 2_000_000

    var fields: [Field]

    var rows: Range<Int> { 0..<(fields.first?.cells.count ?? 0) }
    var time: Field? { fields.first { $0.kind == .time } }
    var figures: [Field] { fields.filter { $0.kind == .number } }

    subscript(name: String) -> Field? { fields.first { $0.name == name } }

    /// Nil stands for a row of blanks.
    func picking(_ rows: [Int?]) -> Frame {
        Frame(fields: fields.map { field in field.with(rows.map { $0.map { field.cells[$0] } ?? .missing }) })
    }

    /// Call it before making a frame that may be larger than its parts.
    static func checkSize(rows: Int, columns: Int) throws {
        guard rows * columns > mostCells else { return }
        throw WidgetError(
            "\"transform\" would make \(rows) rows of \(columns) columns, which is too many. Ask for less.")
    }
}

extension Frame {
    /// The rows of all, one after another, with a column for each name.
    init(stacking frames: [Frame]) throws {
        let columns = frames.flatMap(\.fields).uniqued(by: \.name)
        try Self.checkSize(rows: frames.map(\.rows.count).reduce(0, +), columns: columns.count)
        let byName = frames.map { Dictionary($0.fields.map { ($0.name, $0.cells) }) { first, _ in first } }
        fields = columns.map { column in
            column.with(zip(frames, byName).flatMap { $1[column.name] ?? $0.rows.map { _ in .missing } })
        }
    }
}

extension Reducer {
    /// Text has a first, a last and a count too.
    func reduce(_ cells: [Cell]) -> Cell {
        switch self {
        case .current, .final: cells.last ?? .missing
        case .last: cells.last { !$0.isBlank } ?? .missing
        case .first: cells.first { !$0.isBlank } ?? .missing
        case .count: .number(Double(cells.count { !$0.isBlank }))
        default: Cell(reduce(Tally(cells.compactMap(\.number)), current: nil))
        }
    }

    /// Those rows of a field, each group as one cell.
    func reduce(_ field: Frame.Field, in groups: [[Int]], as name: String) -> Frame.Field {
        let keepsKind = !needsPoints || self == .first
        return Frame.Field(
            name: name, kind: keepsKind ? field.kind : .number,
            cells: groups.map { rows in reduce(rows.map { field.cells[$0] }) }, identity: field.identity)
    }
}
