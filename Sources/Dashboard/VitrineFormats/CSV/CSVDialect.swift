/// How well one delimiter fits the start of a text.
struct CSVDialect {
    private static let candidates = Array("\t;,|".utf8)
    private static let comma = UInt8(ascii: ",")

    private let delimiter: UInt8
    private let rows: [CSVRow]
    /// The most common number of cells among rows that have several.
    private let width: Int
    /// How many rows have that many.
    private let fit: Int

    private init(_ delimiter: UInt8, in bytes: ArraySlice<UInt8>) {
        self.delimiter = delimiter
        rows = Self.sample(of: bytes, delimiter: delimiter)
        let widths = rows.filter { $0.cells.count > 1 && !$0.hasStrayQuote }.map(\.cells.count)
        let width = widths.mostCommon ?? 1
        self.width = width
        fit = widths.count { $0 == width }
    }

    /// The delimiter that splits most rows alike, or nil for a single column.
    static func delimiter(of bytes: ArraySlice<UInt8>) throws(FormatError) -> UInt8? {
        let lines = sample(of: bytes, delimiter: nil)
        let isColumnOfNumbers = lines.count > 1 && lines.dropFirst().allSatisfy { WrittenNumber($0[0]) != nil }
        if isColumnOfNumbers, !lines[0][0].utf8.contains(where: candidates.contains) { return nil }

        let dialects = candidates.map { CSVDialect($0, in: bytes) }.filter(\.splitsMostRows)
        var best = dialects.filter { $0.fit == dialects.map(\.fit).max() }
        // A tab is hardly ever content, and a comma between digits is a decimal mark if anything else will do.
        if best.first?.delimiter == 0x09 { return 0x09 }
        if best.count > 1 { best.removeAll { $0.delimiter == comma && $0.splitsOnlyNumbers } }
        best = best.filter { $0.width == best.map(\.width).max() }
        guard best.count < 2 else {
            let names = best.map { "\"\(Unicode.Scalar($0.delimiter))\"" }.joined(separator: " or ")
            throw FormatError("the cells could be separated by \(names); set \"delimiter\" to the right one")
        }
        return best.first?.delimiter
    }

    /// Whether text without a label is plainly a table, and not prose or a log that happens to have commas.
    static func isEvident(in text: String) -> Bool {
        let bytes = ArraySlice(text.utf8)
        guard let delimiter = try? delimiter(of: bytes) else { return false }
        let dialect = CSVDialect(delimiter, in: bytes)
        let table = dialect.rows.drop { $0.cells.count != dialect.width || $0.filledCount < 2 }
        guard let header = table.first, table.count > max(1, dialect.rows.count - table.count - 1),
            table.allSatisfy({ $0.cells.count == dialect.width }),
            header.cells.allSatisfy({ $0.count <= 40 && $0.first?.isNumber != true })
        else { return false }
        let hasNumbers = header.cells.indices.contains { column in table.contains { WrittenNumber($0[column]) != nil } }
        return hasNumbers || !zip(bytes, bytes.dropFirst()).prefix(200).contains { $0 == delimiter && $1 == 0x20 }
    }

    private static func sample(of bytes: ArraySlice<UInt8>, delimiter: UInt8?) -> [CSVRow] {
        CSVScanner(bytes.prefix(1 << 20), delimiter: delimiter).prefix(200).filter { !$0.isBlank }
    }

    /// False where a single column has the odd comma in it. Titles above the table do not count.
    private var splitsMostRows: Bool {
        let table = rows.drop { $0.cells.count == 1 }
        let isLoneLastRow = table.count == 1 && rows.count > 1
        return fit > 0 && !isLoneLastRow
            && (table.count == rows.count || table.count { $0.cells.count > 1 } * 2 > table.count)
    }

    private var splitsOnlyNumbers: Bool {
        rows.dropFirst().allSatisfy { row in
            zip(row.cells, row.cells.dropFirst()).allSatisfy { $0.last?.isNumber == true && $1.first?.isNumber == true }
        }
    }
}

extension [Int] {
    /// The value that occurs most often; the larger one in a tie.
    var mostCommon: Int? {
        Dictionary(map { ($0, 1) }, uniquingKeysWith: +).max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
    }
}
