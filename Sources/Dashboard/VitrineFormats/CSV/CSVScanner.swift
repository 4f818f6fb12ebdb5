import VitrineSupport

/// One record of a CSV, which quoted line breaks may spread over several lines.
struct CSVRow {
    /// The line on which it starts.
    let line: Int
    var cells: [String] = []
    /// Whether a quote opens a cell and the text ends before it closes.
    var hasOpenQuote = false
    /// Whether more of a cell follows its closing quote, which hints at the wrong delimiter.
    var hasStrayQuote = false

    /// The number of cells up to the last one that is not empty.
    var extent: Int { cells.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0 }
    var filledCount: Int { cells.count { !$0.isEmpty } }
    var isBlank: Bool { extent == 0 }

    subscript(column: Int) -> String { column < cells.count ? cells[column] : "" }
}

/// Splits text into rows as RFC 4180 does, but with any line ending, and with spaces around cells dropped.
struct CSVScanner: Sequence, IteratorProtocol {
    /// More cells than this would take gigabytes, and no board can show them.
    static let cellLimit = 4_000_000
    static let tooLarge = FormatError("the table has more than \(cellLimit) cells; export fewer rows or columns")

    private static let quote = UInt8(ascii: "\"")

    private var rest: ArraySlice<UInt8>
    /// Nil for a single column.
    private let delimiter: UInt8?
    private var line = 1
    private var cellCount = 0

    init(_ bytes: ArraySlice<UInt8>, delimiter: UInt8?) {
        rest = bytes
        self.delimiter = delimiter
    }

    mutating func next() -> CSVRow? {
        guard !rest.isEmpty else { return nil }
        var row = CSVRow(line: line)
        repeat {
            let cell = cell(of: &row)
            row.cells.append(cell)
        } while row.cells.count <= Self.cellLimit && skip(delimiter)
        _ = skip(0x0D)
        _ = skip(0x0A)
        line += 1
        return row
    }

    /// The next row that is not blank, or an error if the file cannot be read on.
    mutating func nextFilled() throws(FormatError) -> CSVRow? {
        while let row = next() {
            guard !row.hasOpenQuote else {
                throw FormatError("a quote in line \(row.line) is never closed; inside quotes, write a quote as \"\"")
            }
            cellCount += row.cells.count
            guard cellCount <= Self.cellLimit else { throw Self.tooLarge }
            if !row.isBlank { return row }
        }
        return nil
    }

    private mutating func cell(of row: inout CSVRow) -> String {
        // With spaces as the delimiter, this also makes a run of them count once.
        rest = rest.drop { $0 == 0x20 }
        // Excel's way to keep a number as text is the formula ="007".
        if rest.starts(with: "=\"".utf8) { rest.removeFirst() }
        let start = rest
        let quoted = skip(Self.quote) ? quotedText(of: &row) : nil
        let plain = rest.prefix { $0 != delimiter && $0 != 0x0A && $0 != 0x0D }
        rest = rest[plain.endIndex...]
        if let quoted, plain.allSatisfy({ $0 <= 0x20 }) { return quoted }
        if quoted != nil { row.hasStrayQuote = true }
        return String(decoding: start[..<plain.endIndex], as: UTF8.self).stripped
    }

    private mutating func quotedText(of row: inout CSVRow) -> String {
        var text: [UInt8] = []
        while var byte = rest.popFirst() {
            if byte == Self.quote, !skip(Self.quote) { return String(decoding: text, as: UTF8.self) }
            if byte == 0x0D {
                _ = skip(0x0A)
                byte = 0x0A
            }
            if byte == 0x0A { line += 1 }
            text.append(byte)
        }
        row.hasOpenQuote = true
        return String(decoding: text, as: UTF8.self)
    }

    private mutating func skip(_ byte: UInt8?) -> Bool {
        guard let byte, rest.first == byte else { return false }
        rest.removeFirst()
        return true
    }
}
