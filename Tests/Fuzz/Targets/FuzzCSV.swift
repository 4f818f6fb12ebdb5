import VitrineJSON

@testable import VitrineFormats

/// The first byte chooses the options; `@` leaves them all to detection.
func fuzzCSV(_ bytes: [UInt8]) throws -> Bool {
    let choice = Int(bytes.first ?? 0)
    var options = FormatOptions()
    options.delimiter = [nil, 0x2C, 0x3B, 0x20][choice & 3]
    options.headerRow = [nil, 0, 1, 3][choice >> 2 & 3]
    options.columns.decimal = [nil, nil, .point, .comma][choice >> 4 & 3]
    let text = Array(bytes.dropFirst()).asText

    _ = CSVDialect.isEvident(in: text)
    guard let read = try? CSVTable(text, options: options).value(), let rows = read.json.array else { return false }
    try expect(rows.allSatisfy { $0.object?.keys == rows[0].object?.keys }, "rows have the same keys")
    try expect((try? JSON(parsing: read.json.bytes)) == read.json, "the table is valid JSON")

    let records = Records(rows, notations: read.notations, options: options.columns, zone: .utc)
    for use in [Records.Use.any, .figures, .dates, .axis] {
        let dataset = Dataset(findingTotalsIn: records.names.prefix(8).map { records.column(FieldPath($0), for: use) })
        for column in dataset.columns {
            try expect(column.cells.count == rows.count, "a column has a cell for each row")
            try expect(column.cells.allSatisfy { $0.position?.isFinite != false }, "every figure is finite")
            try expect(dataset.order(by: column).sorted() == Array(rows.indices), "sorting keeps every row")
        }
        try expect((try? JSON(parsing: JSON.object(dataset.json()).bytes)) != nil, "the export is valid JSON")
        _ = dataset.csv()
    }
    return true
}
