import VitrineJSON
import VitrineSupport

/// Rows of JSON, from which typed columns are read.
public struct Records: Sendable {
    /// What a widget is going to do with a column, which decides where its cells alone do not.
    public enum Use {
        /// Most of its cells decide.
        case any
        /// Whatever can be a number is one.
        case figures
        /// Whatever can be a date is one.
        case dates
        /// Numbers may be dates or labels, as their size and the column's name suggest.
        case axis
        case labels
    }

    /// One field of every row, as it was written.
    struct Field: RandomAccessCollection {
        let rows: [JSON]
        let path: FieldPath
        let notation: Notation?

        var startIndex: Int { 0 }
        var endIndex: Int { rows.count }
        var name: String { path.description }

        subscript(row: Int) -> JSON {
            let value = notation?.spellings[row].map(JSON.string) ?? path.find(in: rows[row]) ?? .null
            guard notation?.declared == .localTime, let time = value.string else { return value }
            return .string(time.replacing("T", with: " "))
        }
    }

    /// As the source gave them.
    public private(set) var rows: [JSON]
    package let notations: [String: Notation]
    /// Those that were left out too. They settle each column, so that its type does not depend on which are kept.
    private let allRows: [JSON]
    /// The places of `rows` among them, if any were left out.
    private var kept: [Int]?
    private let options: ColumnOptions
    private let zone: Zone

    package init(
        _ rows: [JSON], notations: [String: Notation] = [:], options: ColumnOptions = ColumnOptions(), zone: Zone
    ) {
        (self.rows, self.notations, self.options, self.zone) = (rows, notations, options, zone)
        allRows = rows
    }

    /// The notations, for `rows` as a value of their own.
    package var keptNotations: [String: Notation] { notations.mapValues { kept.map($0.keeping) ?? $0 } }

    package func keeping(_ places: [Int]) -> Records {
        guard places.count < rows.count else { return self }
        var records = self
        (records.rows, records.kept) = (places.map { rows[$0] }, places.map { kept?[$0] ?? $0 })
        return records
    }

    /// The keys that hold a single value in any row, in the order in which they first do.
    public var names: [String] {
        var (names, seen, previous) = ([String](), Set<String>(), [String]())
        for case .object(let row) in allRows where row.keys != previous {
            for (key, value) in row where value.isScalar && seen.insert(key).inserted { names.append(key) }
            if row.values.allSatisfy(\.isScalar) { previous = row.keys }
        }
        return names.filter { $0.utf8.count <= String.longestLabel }
    }

    /// Whether any row has that field.
    public func has(_ path: FieldPath) -> Bool { allRows.contains { path.find(in: $0) != nil } }

    /// Some rows may lack a field, but if all do, the path is wrong and the error says why.
    public func check(_ path: FieldPath) throws(FormatError) {
        guard let first = allRows.first, !has(path) else { return }
        _ = try path.value(in: first)
    }

    /// One field of every row, with one type for all.
    public func column(_ path: FieldPath, for use: Use = .any) -> Column {
        let field = Field(rows: allRows, path: path, notation: notations[path.description])
        var column = typed(field, for: use) ?? text(field)
        column.origin = field
        guard let kept else { return column }
        var part = column.with(kept.map { column[$0] })
        part.origin = Field(rows: rows, path: path, notation: field.notation?.keeping(kept))
        part.bareDays = column.bareDays.renumbered(keeping: kept)
        return part
    }

    private func typed(_ field: Field, for use: Use) -> Column? {
        if let count = options.dates[field.name] { return CountedDates(field).column(counting: count, in: zone) }
        guard use == .figures || use != .labels && !options.text.contains(field.name) else { return nil }
        let name = ColumnName(field.name)
        let numbers = NumberReader(field, mark: options.decimal ?? field.notation?.mark)
        guard use != .figures else {
            var column = numbers.column(isExpected: true)
            if options.text.contains(field.name) { column?.keepsSpelling = true }
            return column
        }
        let isLabel = use != .dates && name.isCode
        if !isLabel, let column = CountedDates(field).guess(for: use, named: name, in: zone) { return column }
        if !isLabel, let column = dates(field, isExpected: use == .dates) { return column }
        guard field.notation?.declared != .text, let column = truths(field) ?? numbers.column(isExpected: false) else {
            return nil
        }
        // Version 1.11 follows 1.9. Whole versions are in order as numbers.
        let isDotted = name.isVersion && column.cells.contains { $0.number.map { $0 != $0.rounded() } == true }
        let isVersion = isDotted || isLabel && column.keepsSpelling
        let isTooLarge = column.cells.allSatisfy { $0.number.map { $0 >= 1e9 && $0 == $0.rounded() } ?? true }
        return isVersion || use == .axis && (isLabel || isTooLarge && column.doubt == nil) ? nil : column
    }

    private func dates(_ field: Field, isExpected: Bool) -> Column? {
        guard let reader = DateColumnReader(field, isExpected: isExpected) else { return nil }
        do {
            return reader.column(in: try options.dateOrder ?? reader.order { orderOfOtherColumns(than: field) }, zone)
        } catch {
            var column = text(field)
            column.doubt = (.date, "\(error)")
            return column
        }
    }

    /// One export writes all its dates alike.
    private func orderOfOtherColumns(than field: Field) -> DateOrder? {
        let others = names.prefix(100).filter { $0 != field.name }
            .compactMap {
                DateColumnReader(Field(rows: allRows, path: FieldPath($0), notation: nil), isExpected: false)
            }
        return Set(others.compactMap(\.provenOrder)).only
    }

    private func truths(_ field: Field) -> Column? {
        var cells: [Cell] = []
        for value in field {
            let word = value.string.flatMap { $0.utf8.count <= 5 ? $0.lowercased() : nil }
            let truth = value.bool ?? word.flatMap { Bool($0) }
            guard truth != nil || value.isNull || word == "" else { return nil }
            cells.append(truth.map(Cell.boolean) ?? .missing)
        }
        return cells.allSatisfy(\.isBlank) ? nil : Column(field.name, .boolean, cells)
    }

    private func text(_ field: Field) -> Column { Column(field.name, .text, field.texts) }
}

extension Records.Field {
    /// Whether cells from all over a long field show that nowhere near half of it can fit, so that it need not be read.
    func isPlainlyNot(_ fits: (JSON) -> Bool) -> Bool {
        guard count > 1000 else { return false }
        // A prime step keeps out of rhythm with rows that come in groups.
        let sample = (0..<500).map { self[$0 * 2_654_435_761 % count] }
            .filter { !$0.isNull && $0.string?.marksMissing != true }
        return sample.count >= 100 && sample.count(where: fits) * 10 < sample.count
    }

    var texts: [Cell] {
        map { value in
            if let notation, let number = value.double, notation.unit != nil || notation.isGrouped {
                return .text(notation.text(for: number))
            }
            return value.isNull || value == "" ? .missing : .text(value.wholeText)
        }
    }
}
