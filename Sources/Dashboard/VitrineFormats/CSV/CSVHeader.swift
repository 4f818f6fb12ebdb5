import VitrineSupport

/// Finds the row that names the columns, below whatever titles and notes an export puts first.
enum CSVHeader {
    /// How many rows it looks at, for the header and again below it.
    static let sampleSize = 200

    /// The header's index among rows that are not blank.
    static func index(in rows: [CSVRow]) throws(FormatError) -> Int {
        let sample = Array(rows.prefix(sampleSize))
        let usualExtent = sample.map(\.extent).filter { $0 > 1 }.mostCommon ?? 1
        let index = sample.indices.first { isHeader(sample[$0...], usualExtent: usualExtent) } ?? 0
        guard let value = sample[index].cells.first(where: isData) else {
            try checkForSecondHeader(in: sample[index...])
            return index
        }

        // The rows passed over may have been the header after all, above rows with too many cells.
        if let earlier = sample[..<index].lastIndex(where: { $0.filledCount > 1 && !$0.cells.contains(where: isData) })
        {
            return earlier
        }
        let line = sample[index].line
        throw FormatError(
            "line \(line) should name the columns, but \(Suggestion.quoted(value)) looks like data; "
                + "set \"header-row: 0\" if the file has no header, or \"header-row\" to the header's line")
    }

    /// Unique names for the header's cells; a blank one is named after its position.
    static func names(of cells: [String]) -> [String] {
        var taken: Set<String> = []
        return cells.enumerated().map { index, cell in
            var name = cell.split(whereSeparator: \.isWhitespace).joined(separator: " ")
            if name.isEmpty { name = "column\(index + 1)" }
            while !taken.insert(name).inserted { name += "_\(index + 1)" }
            return name
        }
    }

    /// Whether the first of these rows only gives the units of the numbers below it, as in `,,kg,%`.
    static func startsWithUnits(_ rows: ArraySlice<CSVRow>) -> Bool {
        guard let row = rows.first, rows.count > 1 else { return false }
        let below = rows.dropFirst().prefix(sampleSize)
        return row.cells.indices.allSatisfy { column in
            let cell = row[column]
            let isBracketed = cell.hasPrefix("(") || cell.hasPrefix("[")
            return cell.isEmpty
                || ((row[0].isEmpty || isBracketed) && WrittenNumber(cell) == nil
                    && below.allSatisfy { WrittenNumber($0[column]) != nil })
        }
    }

    /// A second full row of names may be the true header, or data whose stray word would turn numbers into text.
    private static func checkForSecondHeader(in rows: ArraySlice<CSVRow>) throws(FormatError) {
        let below = rows.dropFirst()
        guard let first = rows.first, let second = below.first, below.count > 2, first.extent > 1,
            second.filledCount >= first.filledCount, !second.cells.contains(where: isData), namesNumbers(below),
            !startsWithUnits(below)
        else { return }
        throw FormatError(
            "either line \(first.line) or line \(second.line) could name the columns; set \"header-row\" to the right one"
        )
    }

    /// Whether the first of these rows has a word above a column of numbers.
    private static func namesNumbers(_ rows: ArraySlice<CSVRow>) -> Bool {
        let below = rows.filter { $0.cells != rows.first?.cells }
        guard let row = rows.first, !below.isEmpty else { return false }
        return row.cells.indices.contains { column in
            !row[column].marksMissing && WrittenNumber(row[column]) == nil
                && below.allSatisfy { WrittenNumber($0[column]) != nil }
        }
    }

    private static func isHeader(_ rows: ArraySlice<CSVRow>, usualExtent: Int) -> Bool {
        guard let row = rows.first, row.extent >= usualExtent else { return false }
        let below = rows.dropFirst()
        guard let next = below.first, next.filledCount >= row.filledCount, !next.cells.contains(where: isData) else {
            return true
        }
        // A note as wide as the table, such as "Exported,2025-03-04", gives itself away above a likelier header.
        let standsApart = next.line > row.line + 1 || row[0].hasPrefix("# ") || next.filledCount > row.filledCount + 1

        let isLoneTitle = row.filledCount == 1 && next.filledCount > 1 && usualExtent > 2
        return !(isLoneTitle || (namesNumbers(below) && (standsApart || row.cells.contains(where: isData))))
    }

    /// A number that is not a year, or a date with a time, neither of which people use as a column's name.
    private static func isData(_ cell: String) -> Bool {
        if let whole = Int(cell), (1900...2100).contains(whole) { return false }
        return WrittenNumber(cell) != nil
            || (cell.contains(":") && cell.first?.isNumber == true && DateText.milliseconds(parsing: cell) != nil)
    }
}
