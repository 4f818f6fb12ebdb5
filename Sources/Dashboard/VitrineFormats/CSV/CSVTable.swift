import VitrineJSON
import VitrineSupport

/// A CSV as people save it, read as an array of objects.
struct CSVTable {
    private let options: FormatOptions
    private let delimiter: UInt8?
    private let header: [String]
    private let rows: [CSVRow]

    init(_ text: String, options: FormatOptions) throws(FormatError) {
        var bytes = ArraySlice(text.utf8)
        let declared = Self.takeDeclaredDelimiter(from: &bytes)
        self.options = options
        delimiter = if let known = options.delimiter ?? declared { known } else { try CSVDialect.delimiter(of: bytes) }
        let all = try Self.rows(in: bytes, delimiter: delimiter)

        if all.isEmpty || options.headerRow == 0 {
            (header, rows) = (Array(repeating: "", count: all.map(\.extent).max() ?? 0), all)
            return
        }
        let index =
            if let line = options.headerRow { try Self.index(ofLine: line, in: all) } else {
                try CSVHeader.index(in: all)
            }
        header = all[index].cells
        rows = Self.body(all[(index + 1)...], under: all[index])
    }

    func value() throws(FormatError) -> NotedValue {
        let columns = try columns()
        let marks = Set(columns.compactMap(\.evidentMark))
        // Those who write decimal commas separate their cells with something else.
        let usual: DecimalMark? = delimiter == UInt8(ascii: ",") ? .point : nil
        let likely = marks.count == 1 ? marks.first : usual

        // Copies of one object share its keys.
        var objects = Array(repeating: JSONObject(columns.map { ($0.name, .null) }), count: rows.count)
        var notations: [String: Notation] = [:]
        for column in columns {
            let (values, notation) = try column.values(chosen: options.columns.decimal, likely: likely)
            for (row, value) in values.enumerated() { objects[row][column.name] = value }
            if notation.isTelling { notations[column.name] = notation }
        }
        return NotedValue(.array(objects.map(JSON.object)), notations: notations)
    }

    private func columns() throws(FormatError) -> [CSVColumn] {
        if let row = rows.first(where: { $0.extent > header.count }) {
            throw FormatError(
                "line \(row.line) has \(row.extent) cells, but the header has \(header.count); put quotes around "
                    + "cells that contain the delimiter, or set \"delimiter\" or \"header-row\"")
        }
        guard header.count * rows.count <= CSVScanner.cellLimit else { throw Self.tooLarge }
        let names = CSVHeader.names(of: header)
        if !rows.isEmpty, let unknown = options.columns.text.first(where: { !names.contains($0) }) {
            let advice = Suggestion.advice(for: unknown, among: names, called: "columns")
            throw FormatError("\"text-columns\" lists \(Suggestion.quoted(unknown)), which is not a column; \(advice)")
        }
        return names.enumerated()
            .filter { index, _ in !header[index].isEmpty || rows.contains { !$0[index].isEmpty } }
            .map { CSVColumn(name: $1, index: $0, rows: rows, isText: options.columns.text.contains($1)) }
    }

    private static var tooLarge: FormatError {
        FormatError("the table has more than \(CSVScanner.cellLimit) cells; export fewer rows or columns")
    }

    /// Excel reads a first line such as `sep=;`. Its line break stays, so that lines keep their numbers.
    private static func takeDeclaredDelimiter(from bytes: inout ArraySlice<UInt8>) -> UInt8? {
        let line = bytes.prefix { $0 != 0x0A && $0 != 0x0D }
        let declaration = line.prefix(8).filter { $0 != UInt8(ascii: "\"") }
        guard declaration.count == 5, declaration.starts(with: "sep=".utf8) else { return nil }
        bytes = bytes[line.endIndex...]
        return declaration.last
    }

    private static func rows(in bytes: ArraySlice<UInt8>, delimiter: UInt8?) throws(FormatError) -> [CSVRow] {
        var rows: [CSVRow] = []
        var cellCount = 0
        for row in CSVScanner(bytes, delimiter: delimiter) {
            guard !row.hasOpenQuote else {
                throw FormatError("a quote in line \(row.line) is never closed; inside quotes, write a quote as \"\"")
            }
            cellCount += row.cells.count
            guard cellCount <= CSVScanner.cellLimit else { throw tooLarge }
            if !row.isBlank { rows.append(row) }
        }
        return rows
    }

    private static func index(ofLine line: Int, in rows: [CSVRow]) throws(FormatError) -> Int {
        guard let index = rows.firstIndex(where: { $0.line == line }) else {
            throw FormatError("\"header-row\" is \(line), but no row starts on that line")
        }
        return index
    }

    /// The rows of data, without a row of units, the repeated headers of joined files, or notes set off below.
    private static func body(_ rows: ArraySlice<CSVRow>, under header: CSVRow) -> [CSVRow] {
        var rows = CSVHeader.startsWithUnits(rows) ? rows.dropFirst() : rows
        if header.filledCount > 1, let last = rows.lastIndex(where: { $0.cells.count > 1 }),
            let note = rows[last...].dropFirst().first, note.line > rows[last].line + 1
        {
            rows = rows[...last]
        }
        return rows.filter { header.filledCount == 1 || $0.cells != header.cells }
    }
}
