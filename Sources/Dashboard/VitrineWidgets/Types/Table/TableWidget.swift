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
    let offersRows = true
    let readsRows = true
    private let key: FieldPath?
    let initialSort: TableQuery.Sort?
    let pageSize: Int
    private let rows: FieldPath?
    private let columns: [TableColumn]?
    private let hidden: [String]
    private let titles: [String: String]
    private let join: [String]?
    private let overrides: Overrides<TableColumn>

    private var described: [TableColumn] { (columns ?? []) + overrides.looks }

    var isJudged: Bool { described.contains { !$0.thresholds.isEmpty } }
    var isWellWhenEmpty: Bool { !isJudged }
    var plotsRange: Bool { described.contains(where: \.wantsRange) }
    var screens: any WidgetScreens { TableScreens(table: self) }

    init(_ keys: ConfigKeys) {
        rows = keys.optional("rows", .fieldPath, "The field that holds the list.")
        let named = ConfigValue<FieldPath>.fieldPath.map { TableColumn(field: $0) }
        columns = keys.optional(
            "columns", .list(of: .either(scalar: named, section: .section(TableColumn.init(_:)))),
            "The columns; the rows' own if unset.")
        hidden = keys.optional("hide", .list(of: .text, orOne: true), "Fields to leave out of the columns.") ?? []
        let renamed = keys.optional("rename", .map(of: .text), "Headings for some of the fields.") ?? []
        titles = Dictionary(renamed.map { ($0.name, $0.value) }) { $1 }
        join = keys.optional("join", .list(of: .text, orOne: true), "The labels on which series share a row.")
        overrides = Overrides(keys, look: TableColumn.init(look:))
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
        if let known = value.columns { return try select(known, from: value) }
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
        let choices = choose(columns ?? guessed.map { TableColumn(field: FieldPath($0)) }).map(\.column)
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
            omitted: cardNote(portion(dated, inRangeOf: all), portion(guessed.count, of: names.count, "columns")))
        table.ownFindings = value.findingsOfRows
        (table.links, table.isDated) = (try value.link?.links(for: records), dated != nil)
        if let sort = initialSort {
            table.sortAtFirst(sort, column: try (table.column(sort.column) ?? records.column(sort.column)).settled())
        }
        return table
    }

    /// A `transform` has settled its columns. Their names are exact, and may come and go with a query's labels.
    private func select(_ known: [SourceValue.KnownColumn], from value: SourceValue) throws -> TableRows {
        let records = try value.records(of: value.json.array ?? [])
        let byName = Dictionary(known.map { ($0.name, $0) }) { first, _ in first }
        let all = columns ?? known.map { TableColumn(field: FieldPath($0.name)) }
        let read = try choose(all, labels: all.map { byName[$0.field.description]?.identity ?? [:] }).map {
            choice, isNamed in
            var column = choice
            let name = column.field.description
            if columns != nil { try records.check(column.field) }
            column.title = column.title ?? titles[name] ?? name
            // A label such as a port is no figure, though its whole table is given a unit.
            let isFigure =
                byName[name]?.kind == .number
                || isNamed && (column.format.unit ?? "none" != "none" || column.needsFigures)
            let isText = byName[name]?.kind == .text
            let cells = records.column(column.field, for: isFigure ? .figures : isText ? .labels : .any)
            if cells.kind != .number { column = column.forText(isJudged: isNamed || columns != nil) }
            return (column: column, cells: cells.shown(as: column.title ?? name, in: column.format))
        }
        let dataset = Dataset(read.map(\.cells))
        var table = TableRows(
            dataset: dataset,
            headings: read.map {
                TableHeading(
                    $0.column, cells: $0.cells, series: nil, given: $0.column.format.spanning(dataset.columns),
                    totals: [])
            },
            records: records, key: key.map { [$0] } ?? known.filter { $0.kind == .text }.map { FieldPath($0.name) },
            zone: value.zone, omitted: nil)
        table.ownFindings = value.findingsOfRows
        table.links = try value.link?.links(for: records)
        if let sort = initialSort,
            let heading = table.headings.first(where: { $0.key == sort.column || $0.title == sort.column.description }),
            let column = table.column(heading.key)
        {
            table.sortAtFirst(TableQuery.Sort(column: heading.key, isDescending: sort.isDescending), column: column)
        }
        return table
    }

    /// Those that are not hidden, as the overrides have them.
    private func choose(_ all: [TableColumn], labels: [JSON] = []) -> [(column: TableColumn, isNamed: Bool)] {
        zip(all, overrides.outcomes(for: all.map(\.field.description), labels: labels)).compactMap { given, outcome in
            var column = outcome.looks.reduce(given) { $0.overridden(by: $1) }
            if outcome.name != given.field.description { column.title = outcome.name }
            // Nothing would show the cause if a column with thresholds were hidden.
            let isHidden = hidden.contains(given.field.description) || outcome.isHidden
            return isHidden && column.thresholds.isEmpty ? nil : (column, outcome.isNamed)
        }
    }

    /// Nil where its rows are not series, or are those of one query and wanted as they are.
    private func joinedSeries(in value: SourceValue) throws -> SeriesJoin? {
        guard let traits = value.traits, let series = value.seriesList else {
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
