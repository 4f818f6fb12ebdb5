import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct TableWidget: Widget, Presenter {
    private static let mostGuessedColumns = 12

    let defaultSize = WidgetSize(columns: 2, rows: 2)
    let offersDownload = true
    let followsDates = true
    let linksRows = true
    private let key: FieldPath?
    let initialSort: TableQuery.Sort?
    let pageSize: Int
    private let rows: FieldPath?
    private let columns: [TableColumn]?
    private let hidden: [String]
    private let titles: [String: String]
    private let join: [String]?

    var isJudged: Bool { columns?.contains { !$0.thresholds.isEmpty } == true }
    var isWellWhenEmpty: Bool { !isJudged }
    var plotsRange: Bool { columns?.contains(where: \.wantsRange) == true }
    var screens: any WidgetScreens { TableScreens(table: self) }

    init(_ keys: ConfigKeys) {
        rows = keys.optional("rows", .fieldPath, "The field that holds the list.")
        let named = ConfigValue<FieldPath>.fieldPath.map { TableColumn(field: $0) }
        columns = keys.optional(
            "columns", .list(of: .either(scalar: named, section: .section(TableColumn.init))),
            "The columns; the rows' own if unset.")
        hidden = keys.optional("hide", .list(of: .text, orOne: true), "Fields to leave out of the columns.") ?? []
        let renamed = keys.optional("rename", .map(of: .text), "Headings for some of the fields.") ?? []
        titles = Dictionary(renamed.map { ($0.name, $0.value) }) { $1 }
        join = keys.optional("join", .list(of: .text, orOne: true), "The labels on which series share a row.")
        key = keys.optional("key", .fieldPath, "The field that identifies a row, for links to it.")
        let column = keys.optional("sort", .fieldPath, "The field to sort by at first.")
        let isDescending = keys.optional("descending", .bool, "Whether that sort puts the largest first.") ?? false
        initialSort = column.map { TableQuery.Sort(column: $0, isDescending: isDescending) }
        pageSize = keys.optional("page-size", .integer(in: 1...200), "Rows on a page; 25 if unset.") ?? 25
        if columns?.contains(where: { hidden.contains($0.field.description) && !$0.thresholds.isEmpty }) == true {
            keys.reject("hide", "a column with thresholds cannot be hidden, since nothing would show the cause")
        }
    }

    func select(from value: SourceValue) throws -> TableRows? {
        let joined = try joinedSeries(in: value)
        guard let found = try joined?.rows ?? value.rows(at: rows) else { return nil }
        let isWrapped = found.contains { $0.object == nil }
        let all = try value.records(of: isWrapped ? found.map { $0.object == nil ? ["value": $0] : $0 } : found)
        let dated = joined == nil ? value.records(all, in: value.span) : nil
        let records = dated ?? all
        let names = (columns != nil ? [] : joined.map { $0.labels + $0.queries } ?? records.names).filter {
            !hidden.contains($0)
        }
        // A query's figures matter more than its twelfth label.
        let guessed = joined == nil ? names.prefix(Self.mostGuessedColumns) : names[...]
        let choices =
            columns?.filter { !hidden.contains($0.field.description) }
            ?? guessed.map { TableColumn(field: FieldPath($0)) }
        let linked = choices.flatMap { $0.link?.fields ?? [] }
        for path in [key, initialSort?.column].compactMap(\.self) + choices.map(\.field) + linked {
            try records.check(path)
        }

        if value.json["items"] != .none, joined != nil, choices.contains(where: { $0.reducer?.needsPoints == true }) {
            throw Reducer.lackOfPoints(in: value)
        }
        let read = choices.map { self.read($0, of: records, in: value, isJoined: joined != nil) }
        let cells = read.map(\.cells)
        // A series may well be called "all".
        let dataset = joined == nil ? Dataset(findingTotalsIn: cells) : Dataset(cells)
        var table = TableRows(
            dataset: dataset,
            headings: read.map {
                TableHeading($0.column, cells: $0.cells, series: $0.series, given: $0.given, totals: dataset.totals)
            },
            records: records, key: key.map { [$0] } ?? joined?.labels.map { FieldPath($0) } ?? [], zone: value.zone,
            omitted: cardNote(portion(dated, inRangeOf: all), portion(choices.count, of: names.count, "columns")))
        (table.links, table.isDated) = (try value.link?.links(for: records), dated != nil)
        if let sort = initialSort {
            table.sortAtFirst(sort, column: try (table.column(sort.column) ?? records.column(sort.column)).settled())
        }
        return table
    }

    /// Nil where its rows are not series, or are those of one query and wanted as they are.
    private func joinedSeries(in value: SourceValue) throws -> SeriesJoin? {
        guard let traits = value.traits, traits.holdsSeries, let series = value.json.first(of: "items", "series")?.array
        else {
            if join != nil { throw WidgetError("\"join\" is for the series of a Prometheus source.") }
            return nil
        }
        guard join != nil || rows == nil && (!traits.queries.isEmpty || plotsRange) else { return nil }
        return try SeriesJoin(series, queries: traits.queries, on: join)
    }

    private func read(_ choice: TableColumn, of records: Records, in value: SourceValue, isJoined: Bool)
        -> (column: TableColumn, cells: Column, series: CellSeries?, given: NumberFormat)
    {
        var column = choice
        let name = column.field.description
        column.title = column.title ?? titles[name]
        let given = value.format(column.format, of: name)
        let series =
            isJoined || column.reducer != nil || column.wantsRange
            ? CellSeries(column, in: records, isOfQuery: isJoined) : nil
        var cells = series?.figures ?? records.column(column.field)
        if cells.kind == .text, given.unit != nil || given.decimals != nil || column.needsFigures {
            cells = records.column(column.field, for: .figures)
        }
        return (column, cells.shown(as: column.title ?? name, in: given), series, given)
    }

    func present(_ table: TableRows, at now: Timestamp) -> Presentation? {
        guard !table.dataset.rows.isEmpty else { return nil }
        var presentation = Presentation(table, verdict: table.verdict)
        let doubt = table.dataset.columns.lazy.compactMap(\.doubt?.message).first
        presentation.note = cardNote(presentation.verdict.cause, table.omitted, doubt, table.omissionsFromTotals)
        return presentation
    }
}
