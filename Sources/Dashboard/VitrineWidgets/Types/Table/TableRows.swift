import VitrineFormats
import VitrineJSON
import VitrineSupport

struct TableHeading: Sendable {
    let key: FieldPath
    let title: String
    let isNumeric: Bool
    /// What the file and the source say.
    let given: NumberFormat
    /// The same, filled in from the column's cells.
    let format: NumberFormat

    var json: JSON {
        ["key": .string(key.description), "title": .string(title), "numeric": .bool(isNumeric), "format": format.json]
    }
}

/// All of a table, which stays on the server. Each viewer is sent a page of it.
struct TableRows: Selection, WidgetContent {
    let dataset: Dataset
    let headings: [TableHeading]
    let records: Records
    let zone: Zone
    let omitted: String?
    let keys: [String]
    var links: RowLinks?
    var isDated = false
    /// Worked out once, for all the viewers who have not sorted it their own way.
    private(set) var order: [Int]?
    private var firstSort: TableQuery.Sort?

    /// Without a `key`, a row is known by an id or a name if all differ, and otherwise by its whole content.
    init(dataset: Dataset, headings: [TableHeading], records: Records, key: FieldPath?, zone: Zone, omitted: String?) {
        (self.dataset, self.headings, self.records, self.zone, self.omitted) = (
            dataset, headings, records, zone, omitted
        )
        let rows = records.rows
        let column = { (path: FieldPath) in rows.map { Self.shortened((path.find(in: $0) ?? nil).wholeText) } }
        let guesses: [FieldPath] = ["id", "key", "pid", "name", headings.first?.key ?? "id"]
        let present = guesses.filter { $0.find(in: rows.first ?? .null) != nil }
        let unique = { () -> [String]? in present.lazy.map(column).first { Set($0).count == rows.count } }
        keys = key.map { column($0).madeUnique } ?? unique() ?? rows.map(Self.digest).madeUnique
    }

    var isLarge: Bool { dataset.rows.count > 10_000 }

    var json: JSONObject { ["rows": .integer(dataset.rows.count), "columns": .array(headings.map(\.json))] }

    func column(_ key: FieldPath) -> Column? { headings.firstIndex { $0.key == key }.map { dataset.columns[$0] } }

    mutating func sortAtFirst(_ sort: TableQuery.Sort, column: Column) {
        (firstSort, order) = (
            sort, dataset.order(by: column, descending: sort.isDescending, of: Array(records.rows.indices))
        )
    }

    /// Whether arranging its rows takes no longer than a page's own few do.
    func isQuick(_ arrangement: TableArrangement) -> Bool {
        dataset.rows.count <= 200
            || arrangement.words.isEmpty && (arrangement.sort == firstSort || arrangement.sort == nil)
    }

    /// The rows that pass the filter, in order. Nil stands for all, as the source has them. It gives up, with a result
    /// that means nothing, once it is no longer wanted.
    func rows(in arrangement: TableArrangement, while isWanted: () -> Bool = { true }) -> [Int]? {
        var rows = arrangement.sort == firstSort ? order : nil
        if !arrangement.words.isEmpty {
            let filter = TableFilter(arrangement.words, in: self, zone: arrangement.zone ?? zone)
            rows = (rows ?? Array(dataset.rows)).filter { isWanted() && filter.matches($0) }
        }
        guard let sort = arrangement.sort, sort != firstSort, let column = column(sort.column) else { return rows }
        return dataset.order(by: column, descending: sort.isDescending, of: rows)
    }

    func page(of rows: [Int]?, for query: TableQuery, size: Int) -> TablePage {
        let total = rows?.count ?? dataset.rows.count
        let pages = max((total + size - 1) / size, 1)
        var shown = query
        shown.page = min(max(query.page, 1), pages)
        let places = (shown.page - 1) * size..<min(shown.page * size, total)
        return TablePage(
            headings: headings, rows: places.map { row(rows?[$0] ?? $0) }, query: shown, pages: pages, total: total)
    }

    /// What the page is sent for a cell.
    func drawn(column index: Int, row: Int) -> JSON {
        let column = dataset.columns[index]
        // A date that was written as a number would be no use as one.
        let isCounted = column.kind != .number && column[row].position != nil && column.written(at: row).numeric != nil
        guard isCounted else {
            return column[row].text.map { .string($0.cut()) } ?? headings[index].given.drawn(column, at: row)
        }
        if case .time(let time) = column[row] { return .string(DateText.iso(time)) }
        return column[row].json
    }

    private func row(_ row: Int) -> TablePage.Row {
        let columns = dataset.columns.indices
        let isTotal = dataset.totals.contains(row)
        return TablePage.Row(
            key: keys[row], cells: columns.map { drawn(column: $0, row: row) },
            marked: isTotal ? [] : columns.filter { dataset.columns[$0].isMisfit(at: row) }, isTotal: isTotal,
            route: isTotal ? nil : links?[row])
    }

    /// A key goes into a URL.
    private static func shortened(_ key: String) -> String {
        key.utf8.count <= 200 && !key.isEmpty ? key : digest(.string(key))
    }

    private static func digest(_ row: JSON) -> String { String(stableHash(of: row.bytes), radix: 36) }
}
