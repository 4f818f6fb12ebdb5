import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct TableWidget: Widget, Presenter {
    private struct Choice {
        let field: FieldPath
        var title: String?
        var format = NumberFormat()
    }

    private static let mostGuessedColumns = 12

    let defaultSize = WidgetSize(columns: 2, rows: 2)
    let isWellWhenEmpty = true
    let offersDownload = true
    let followsDates = true
    let linksRows = true
    private let key: FieldPath?
    let initialSort: TableQuery.Sort?
    let pageSize: Int
    private let rows: FieldPath?
    private let columns: [Choice]?

    init(_ keys: ConfigKeys) {
        rows = keys.optional("rows", .fieldPath, "The field that holds the list.")
        let named = ConfigValue<FieldPath>.fieldPath.map { Choice(field: $0) }
        let described = ConfigValue<Choice>.section { keys in
            Choice(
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

    func select(from value: SourceValue) throws -> TableRows? {
        guard let found = try value.rows(at: rows) else { return nil }
        let isWrapped = found.contains { $0.object == nil }
        let all = try value.records(of: isWrapped ? found.map { $0.object == nil ? ["value": $0] : $0 } : found)
        let dated = value.records(all, in: value.span)
        let records = dated ?? all
        let names = columns == nil ? records.names : []
        let choices = columns ?? names.prefix(Self.mostGuessedColumns).map { Choice(field: FieldPath($0)) }
        for case let path? in [key, initialSort?.column] + choices.map(\.field) { try records.check(path) }

        var read: [Column] = []
        let headings = choices.map { choice in
            let name = choice.field.description
            let given = value.format(choice.format, of: name)
            var column = records.column(choice.field)
            if column.kind == .text, given.unit != nil || given.decimals != nil {
                column = records.column(choice.field, for: .figures)
            }
            read.append(column.shown(as: choice.title ?? name, in: given))
            return TableHeading(
                key: choice.field, title: choice.title ?? name.asTitle, isNumeric: column.kind == .number, given: given,
                format: given.filled(from: column, linesUp: true))
        }
        var table = TableRows(
            dataset: Dataset(findingTotalsIn: read), headings: headings, records: records, key: key, zone: value.zone,
            omitted: cardNote(portion(dated, inRangeOf: all), portion(choices.count, of: names.count, "columns")))
        (table.links, table.isDated) = (try value.link?.links(for: records), dated != nil)
        if let sort = initialSort {
            table.sortAtFirst(sort, column: try (table.column(sort.column) ?? records.column(sort.column)).settled())
        }
        return table
    }

    func present(_ table: TableRows, at now: Timestamp) -> Presentation? {
        guard !table.dataset.rows.isEmpty else { return nil }
        var presentation = Presentation(table)
        let doubt = table.dataset.columns.lazy.compactMap(\.doubt?.message).first
        presentation.note = cardNote(table.omitted, doubt)
        return presentation
    }

    var screens: any WidgetScreens { TableScreens(table: self) }
}
