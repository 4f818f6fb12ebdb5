import VitrineFormats

/// The line on a card that says what it does not show.
func cardNote(_ parts: String?...) -> String? {
    let line = parts.compactMap { $0 }.joined(separator: " · ")
    return line.isEmpty ? nil : line
}

/// Says what was left out, as in "20 of 25 series". Nil if nothing was.
func portion(_ shown: Int, of all: Int, _ plural: String) -> String? {
    let write = { (count: Int) in Double(count).written(decimals: 0, grouping: ",") }
    return shown < all ? "\(write(shown)) of \(write(all)) \(plural)" : nil
}

/// The note of a table or a list whose other rows are out of range.
func portion(_ dated: Records?, inRangeOf all: Records) -> String? {
    dated.flatMap { portion($0.rows.count, of: all.rows.count, "rows are in this range") }
}
