import VitrineJSON
import VitrineSupport

/// A CSV as people save it, read as an array of objects.
struct CSVTable {
    private let options: FormatOptions
    private let delimiter: UInt8?
    private let columns: [CSVColumn]
    private let rowCount: Int

    init(_ text: String, options: FormatOptions) throws(FormatError) {
        var bytes = ArraySlice(text.utf8)
        let declared = Self.takeDeclaredDelimiter(from: &bytes)
        self.options = options
        delimiter = if let known = options.delimiter ?? declared { known } else { try CSVDialect.delimiter(of: bytes) }

        var scanner = CSVScanner(bytes, delimiter: delimiter)
        let (header, opening) = try Self.takeHeader(from: &scanner, atLine: options.headerRow)
        var body = CSVBody(under: header)
        for row in opening { try body.add(row) }
        while let row = try scanner.nextFilled() { try body.add(row) }
        try body.finish()
        columns = try Self.columns(of: body, under: header, text: options.columns.text)
        rowCount = body.lines.count
    }

    func value() throws(FormatError) -> NotedValue {
        let marks = Set(columns.compactMap(\.evidentMark))
        // Those who write decimal commas separate their cells with something else.
        let usual: DecimalMark? = delimiter == UInt8(ascii: ",") ? .point : nil
        let likely = marks.count == 1 ? marks.first : usual

        // Copies of one object share its keys.
        var objects = Array(repeating: JSONObject(columns.map { ($0.name, .null) }), count: rowCount)
        var notations: [String: Notation] = [:]
        for column in columns {
            let (values, notation) = try column.values(chosen: options.columns.decimal, likely: likely)
            for (row, value) in values.enumerated() { objects[row][column.name] = value }
            if notation.isTelling { notations[column.name] = notation }
        }
        return NotedValue(.array(objects.map(JSON.object)), notations: notations)
    }

    /// Also gives the rows of data that it had to look at, without a row of units.
    private static func takeHeader(from scanner: inout CSVScanner, atLine line: Int?) throws(FormatError)
        -> (header: CSVRow?, opening: ArraySlice<CSVRow>)
    {
        guard line != 0 else { return (nil, []) }
        var (rows, isEmpty) = ([CSVRow](), true)
        while rows.count <= 2 * CSVHeader.sampleSize, let row = try scanner.nextFilled() {
            if row.line >= line ?? 0 { rows.append(row) }
            isEmpty = false
        }
        guard !isEmpty else { return (nil, []) }
        if let line, rows.first?.line != line {
            throw FormatError("\"header-row\" is \(line), but no row starts on that line")
        }
        let index = line == nil ? try CSVHeader.index(in: rows) : 0
        let below = rows[(index + 1)...]
        return (rows[index], CSVHeader.startsWithUnits(below) ? below.dropFirst() : below)
    }

    private static func columns(of body: CSVBody, under header: CSVRow?, text: [String]) throws(FormatError)
        -> [CSVColumn]
    {
        let titles = header?.cells ?? body.columns.map { _ in "" }
        let names = CSVHeader.names(of: titles)
        if !body.lines.isEmpty, let unknown = text.first(where: { !names.contains($0) }) {
            let advice = Suggestion.advice(for: unknown, among: names, called: "columns")
            throw FormatError("\"text-columns\" lists \(Suggestion.quoted(unknown)), which is not a column; \(advice)")
        }
        return names.indices.filter { !titles[$0].isEmpty || body.columns[$0].contains { !$0.isEmpty } }.map {
            CSVColumn(name: names[$0], cells: body.columns[$0], lines: body.lines, isText: text.contains(names[$0]))
        }
    }

    /// Excel reads a first line such as `sep=;`. Its line break stays, so that lines keep their numbers.
    private static func takeDeclaredDelimiter(from bytes: inout ArraySlice<UInt8>) -> UInt8? {
        let line = bytes.prefix { $0 != 0x0A && $0 != 0x0D }
        let declaration = line.prefix(8).filter { $0 != UInt8(ascii: "\"") }
        guard declaration.count == 5, declaration.starts(with: "sep=".utf8) else { return nil }
        bytes = bytes[line.endIndex...]
        return declaration.last
    }
}
