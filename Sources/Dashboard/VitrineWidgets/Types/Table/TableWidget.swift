import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct TableWidget: Widget {
    struct Column {
        let field: FieldPath
        let title: String?
        let format: NumberFormat
    }

    private static let mostGuessedColumns = 12

    let defaultSize = WidgetSize(columns: 2, rows: 2)
    let key: FieldPath?
    let initialSort: TableQuery.Sort?
    let pageSize: Int
    private let rows: FieldPath?
    private let columns: [Column]?

    init(_ keys: ConfigKeys) {
        rows = keys.optional("rows", .fieldPath, "The field that holds the list.")
        let named = ConfigValue<FieldPath>.fieldPath.map { Column(field: $0, title: nil, format: NumberFormat(.empty)) }
        let described = ConfigValue<Column>.section { keys in
            Column(
                field: keys.required("value", .fieldPath, "The field of each row to show."),
                title: keys.optional("title", .text, "The column's heading."), format: NumberFormat(keys))
        }
        columns = keys.optional(
            "columns", .list(of: .either(scalar: named, section: described)), "The columns; the rows' own if unset.")
        key = keys.optional("key", .fieldPath, "The field that identifies a row, for links to it.")
        let column = keys.optional("sort", .fieldPath, "The field to sort by at first.")
        let isDescending = keys.optional("descending", .bool, "Whether that sort puts the largest first.") ?? false
        initialSort = column.map { TableQuery.Sort(column: $0, isDescending: isDescending) }
        pageSize = keys.optional("page-size", .integer(in: 1...200), "Rows on a page; 25 if unset.") ?? 25
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        guard let found = try value.rows(at: rows), !found.isEmpty else { return nil }
        let rows = found.map { $0.object == nil ? ["value": $0] : $0 }
        // The first rows tell the columns well enough, and a table may have a hundred thousand.
        let head = Array(rows.prefix(100))
        for path in [key, initialSort?.column] { _ = try path?.values(in: head) }
        let described = try (columns ?? Self.guessColumns(of: head)).map { column -> JSON in
            let cells = try column.field.values(in: head).filter { !$0.isNull }
            let name = "\(column.field)"
            return [
                "key": .string(name), "title": .string(column.title ?? name.asTitle),
                "numeric": .bool(!cells.isEmpty && cells.allSatisfy { $0.double != nil }),
                "format": column.format.json(for: value, field: name),
            ]
        }
        return WidgetContent(data: ["rows": .integer(rows.count), "columns": .array(described)], rows: rows)
    }

    var screens: any WidgetScreens { TableScreens(table: self) }

    private static func guessColumns(of rows: [JSON]) -> [Column] {
        var seen: Set<String> = []
        let fields = rows.lazy.flatMap { $0.object ?? [:] }
            .filter { $0.value.isScalar && $0.key.utf8.count <= String.longestLabel }.map(\.key)
        var names: [String] = []
        for name in fields where names.count < mostGuessedColumns && seen.insert(name).inserted { names.append(name) }
        return names.map { Column(field: FieldPath($0), title: nil, format: NumberFormat(.empty)) }
    }
}
