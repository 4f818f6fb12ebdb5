import VitrineFormats
import VitrineSupport

/// Tells which of a chart's columns goes along the bottom, and which hold its figures.
struct RowShape {
    private(set) var x: Column
    /// The columns that are neither, and may name each row's series.
    private(set) var others: [Column]
    private let records: Records

    init(_ records: Records, ignoring taken: Set<String>, x path: FieldPath?, asLabels: Bool) throws {
        self.records = records
        let names = records.names.filter { !taken.contains($0) && $0 != path?.description }
        guard names.count * records.rows.count <= Plot.mostCells else {
            throw WidgetError("The rows have \(names.count) fields, too many to chart. Keep fewer with \"jq:\".")
        }
        others = names.map { records.column(FieldPath($0), for: ColumnName($0).isTime ? .axis : .any) }
        let index = path == nil ? Self.indexOfX(in: others, hasFigures: !taken.isEmpty) : nil
        let chosen = index.map { [others] in others[$0] }
        if let index { others.remove(at: index) }

        if let chosen, chosen.kind != .number {
            x = try chosen.settled()
        } else if let path = path ?? chosen.map({ FieldPath($0.name) }) {
            x = try records.column(path, for: asLabels ? .labels : .axis).settled()
        } else {
            x = Column("x", .number, records.rows.indices.map { .number(Double($0)) })
        }
    }

    /// The first column, unless the rows have a date and the first is not simply each row's name.
    private static func indexOfX(in columns: [Column], hasFigures: Bool) -> Int? {
        guard let first = columns.first else { return nil }
        if let named = columns.firstIndex(where: { $0.name == "x" }) { return named }
        let namesRows = first.kind == .text && Set(first.cells).count == first.cells.count
        if namesRows && !ColumnName(first.name).isCode { return 0 }
        let dated = columns.firstIndex { [.time, .date].contains($0.doubt?.kind ?? $0.kind) }
        if let index = dated ?? columns.firstIndex(where: Quantity.holdsPeriods) { return index }
        guard first.kind == .number, !hasFigures, !columns.dropFirst().contains(where: { $0.kind == .number }),
            !ColumnName(first.name).isSequence || columns.count == 1
        else { return 0 }
        return columns.firstIndex { $0.kind == .text }
    }

    /// Every column of numbers, but for those that name things, unless there are no others.
    mutating func takeFigures() throws -> [Column] {
        let numeric = others.filter { ($0.doubt?.kind ?? $0.kind) == .number }
        let placesRepeat = Set(x.cells).count < x.cells.count
        let counting = numeric.filter { column in
            let name = ColumnName(column.name)
            return !name.isCode && !(name.isOwner && placesRepeat && column.notation.decimals == 0)
        }
        var figures = counting.isEmpty ? numeric : counting
        if figures.isEmpty {
            figures = others.filter { $0.kind == .text && $0.doubt == nil }
                .map { records.column(FieldPath($0.name), for: .figures) }
                .filter { $0.doubt != nil || $0.cells.contains { $0.number != nil } }
        }
        guard !figures.isEmpty else {
            let outline = records.rows.first?.outline ?? ""
            throw WidgetError("No column holds numbers. Pick one with \"value:\"; for the first row, \(outline).")
        }
        let names = Set(figures.map(\.name))
        others.removeAll { names.contains($0.name) }
        return try figures.map { try $0.settled().shown(as: $0.name == "y" ? Measure.lone : $0.name) }
    }

    /// The column that is named as a state is, or else every column, as in a sheet with one for each machine.
    mutating func takeStates() throws -> [Column] {
        let named = others.first {
            ["state", "status", "level", "result", "value", "up"].contains($0.name.stripped.lowercased())
        }
        let owner = others.filter { ColumnName($0.name).isOwner }.only
        let states = named.map { [$0] } ?? others.filter { $0.name != owner?.name || others.count == 1 }
        // Columns of states have words in common, which a column of names and one of outcomes have not.
        let words = states.filter { $0.kind == .text }.map { Set($0.cells.filter { !$0.isBlank }) }
        let areAlike =
            words.count < 2 || words[0].count < 2 || words.dropFirst().contains { !$0.isDisjoint(with: words[0]) }
        guard !states.isEmpty, areAlike else { throw WidgetError("Pick the column of states with \"value:\".") }
        others.removeAll { other in states.contains { $0.name == other.name } }
        return states
    }

    /// Drops the columns that cannot name a series, and gives the x: as labels, if not all its numbers are numbers.
    mutating func axis(for rows: [Int]) -> Column {
        others = others.filter { column in
            let name = ColumnName(column.name)
            return column.kind == .text || column.kind == .number && (name.isOwner || name.isCode)
        }
        guard x.kind == .boolean || x.kind == .number && rows.contains(where: x.isMisfit) else { return x }
        return records.column(FieldPath(x.name), for: .labels)
    }
}
