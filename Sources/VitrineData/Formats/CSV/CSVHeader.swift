import VitrineConfig

/// Finds the row that names the columns, below whatever titles and notes an export puts first.
enum CSVHeader {
    /// The header's index among rows that are not blank.
    static func index(in rows: [CSVRow]) throws(FormatError) -> Int {
        let sample = Array(rows.prefix(200))
        let usualExtent = sample.map(\.extent).filter { $0 > 1 }.mostCommon ?? 1
        let index = sample.indices.first { isHeader(sample[$0...], usualExtent: usualExtent) } ?? 0
        guard let value = sample[index].cells.first(where: isData) else { return index }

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

    private static func isHeader(_ rows: ArraySlice<CSVRow>, usualExtent: Int) -> Bool {
        guard let row = rows.first, row.extent >= usualExtent else { return false }
        let below = rows.dropFirst()
        guard let next = below.first, next.filledCount >= row.filledCount, !next.cells.contains(where: isData) else {
            return true
        }
        // A note as wide as the table, such as "Exported,2025-03-04", gives itself away above a likelier header.
        let standsApart = next.line > row.line + 1 || row[0].hasPrefix("# ") || next.filledCount > row.filledCount + 1
        let nextNamesNumbers = next.cells.indices.contains { column in
            !CSVColumn.isMissing(next[column]) && below.count > 1 && below.dropFirst().allSatisfy { isData($0[column]) }
        }
        let isLoneTitle = row.filledCount == 1 && next.filledCount > 1 && usualExtent > 2
        return !(isLoneTitle || (nextNamesNumbers && (standsApart || row.cells.contains(where: isData))))
    }

    /// A number that is not a year, or a date with a time, neither of which people use as a column's name.
    private static func isData(_ cell: String) -> Bool {
        if let whole = Int(cell), (1900...2100).contains(whole) { return false }
        return WrittenNumber(cell) != nil
            || (cell.contains(":") && cell.first?.isNumber == true && DateText.milliseconds(parsing: cell) != nil)
    }
}
