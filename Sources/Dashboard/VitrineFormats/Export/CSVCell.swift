import VitrineSupport

/// Writes cells for spreadsheets.
package enum CSVCell {
    static func cell(_ cell: Cell) -> String {
        switch cell {
        case .time(let time): DateText.iso(time)
        // A spreadsheet would drop the zeros of 02134 and 1.10, and round a long id.
        case .text(let written):
            text(written.plainNumber != nil && written.first?.isNumber == true ? "'" + written : written)
        default: cell.json.wholeText
        }
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe, also where a locale splits cells at `;`.
    package static func text(_ text: String) -> String {
        var cell = ""
        var mayStartFormula = true
        for scalar in text.unicodeScalars {
            if mayStartFormula, "=+-@".unicodeScalars.contains(scalar) { cell += "'" }
            if scalar == "\"" { cell += "\"" }
            cell.unicodeScalars.append(scalar)
            let isBlank = scalar.properties.isWhitespace || scalar == "\""
            mayStartFormula = ";\t\r\n".unicodeScalars.contains(scalar) || (mayStartFormula && isBlank)
        }
        return cell.utf8.contains { "\",;\t\r\n".utf8.contains($0) } ? "\"\(cell)\"" : cell
    }
}
