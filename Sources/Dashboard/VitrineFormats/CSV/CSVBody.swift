/// A CSV's rows of data, gathered by column as they are scanned, since an array for each row would double their size.
///
/// It leaves out the repeated headers of joined files, and notes that are set off below the table.
struct CSVBody {
    private(set) var columns: [[String]]
    private(set) var lines: [Int] = []

    private let header: CSVRow?
    private var lastWideLine: Int?
    /// Rows of one cell, which are notes if the table does not go on after them.
    private var narrow: [CSVRow] = []

    init(under header: CSVRow?) {
        self.header = header
        columns = Array(repeating: [], count: header?.cells.count ?? 0)
    }

    mutating func add(_ row: CSVRow) throws(FormatError) {
        guard let header, header.filledCount > 1 else { return try append(row) }
        guard row.cells.count > 1 else { return narrow.append(row) }
        try appendNarrow()
        lastWideLine = row.line
        if row.cells != header.cells { try append(row) }
    }

    mutating func finish() throws(FormatError) {
        if let lastWideLine, let note = narrow.first, note.line > lastWideLine + 1 { return }
        try appendNarrow()
    }

    private mutating func appendNarrow() throws(FormatError) {
        for row in narrow { try append(row) }
        narrow = []
    }

    private mutating func append(_ row: CSVRow) throws(FormatError) {
        let extent = row.extent
        guard extent <= columns.count || header == nil else {
            throw FormatError(
                "line \(row.line) has \(extent) cells, but the header has \(columns.count); put quotes around "
                    + "cells that contain the delimiter, or set \"delimiter\" or \"header-row\"")
        }
        guard max(extent, columns.count) * (lines.count + 1) <= CSVScanner.cellLimit else { throw CSVScanner.tooLarge }
        while columns.count < extent { columns.append(Array(repeating: "", count: lines.count)) }
        for index in columns.indices { columns[index].append(row[index]) }
        lines.append(row.line)
    }
}
