/// The first byte chooses the options; `@` leaves them all to detection.
func fuzz(_ bytes: [UInt8]) {
    let choice = Int(bytes.first ?? 0)
    var options = FormatOptions()
    options.delimiter = [nil, 0x2C, 0x3B, 0x20][choice & 3]
    options.headerRow = [nil, 0, 1, 3][choice >> 2 & 3]
    options.decimal = [nil, nil, .point, .comma][choice >> 4 & 3]
    let text = Array(bytes.dropFirst()).asText

    _ = CSVDialect.isEvident(in: text)
    guard let table = try? CSVTable(text, options: options).value() else { return }
    expect(table.array?.allSatisfy { $0.object?.keys == table[0]?.object?.keys } == true, "rows have the same keys")
    expect((try? JSON(parsing: table.bytes)) == table, "the table is valid JSON")
}
