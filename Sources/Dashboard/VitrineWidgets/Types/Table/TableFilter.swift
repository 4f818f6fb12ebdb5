import VitrineFormats
import VitrineSupport

/// Finds the rows that show all of some words. The browser writes numbers and times in its own language, so each is
/// tried in the usual ways.
struct TableFilter {
    private struct Word {
        let text: String
        let digits: String
        let month: Int?
        /// Whether it has only what a day or a time of day is written with.
        let isCalendrical: Bool
        /// For each column, whether a number that is drawn in its format could hold the word.
        let fitsFormat: [Bool]
    }

    private static let symbols = [
        "EUR": "€", "USD": "$", "GBP": "£", "JPY": "¥", "INR": "₹", "percent": "%", "celsius": "°C", "rotrpm": "rpm",
    ]

    private let words: [Word]
    private let table: TableRows
    private let zone: Zone
    /// Text is the quickest to search, so it comes first.
    private let columns: [Int]

    init(_ words: [String], in table: TableRows, zone: Zone) {
        let alphabets = table.headings.map { Self.alphabet(of: $0.format) }
        self.words = words.map { word in
            Word(
                text: word, digits: word.filter(\.isNumber), month: DateWords.month(word.filter(\.isLetter)),
                isCalendrical: word.allSatisfy { $0.isNumber || "-:,.".contains($0) },
                fitsFormat: alphabets.map { $0?.isSuperset(of: word.utf8) ?? true })
        }
        (self.table, self.zone) = (table, zone)
        let isText = { (index: Int) in table.dataset.columns[index].kind == .text }
        columns = table.headings.indices.filter(isText) + table.headings.indices.filter { !isText($0) }
    }

    func matches(_ row: Int) -> Bool {
        words.allSatisfy { word in columns.contains { shows(word, column: $0, row: row) } }
    }

    /// All that its numbers can be written with. Nil where that depends on the number.
    private static func alphabet(of format: NumberFormat) -> Set<UInt8>? {
        let signs = [format.unit, format.unit.flatMap { symbols[$0] }, format.prefix, format.suffix]
        return format.isScaled ? nil : Set((signs.compactMap { $0 }.joined().lowercased() + "0123456789.,+-e").utf8)
    }

    private func shows(_ word: Word, column index: Int, row: Int) -> Bool {
        let cell = table.dataset.columns[index][row]
        let format = table.headings[index].format
        if let text = format.mappings.look(of: cell).text ?? cell.text {
            return text.lowercased().containsBytes(of: word.text)
        }
        if cell.number != nil, word.digits.isEmpty, format.unit == nil, format.prefix == nil, format.suffix == nil {
            return false
        }
        let drawn = table.drawn(column: index, row: row)
        if drawn.double != nil, !word.fitsFormat[index] { return false }
        let written = drawn.wholeText
        if case .time(let time) = cell, Self.isRedrawn(written) {
            return shows(word, at: time) || word.text.utf8.count > 11 && written.lowercased().hasPrefix(word.text)
        }
        if written.lowercased().containsBytes(of: word.text) { return true }
        let texts = drawn.double.map { Self.texts(for: $0, in: format, holding: word.digits) } ?? []
        return texts.contains { $0.lowercased().containsBytes(of: word.text) }
    }

    /// The page draws a time in its zone only if it is in ISO 8601 with a zone of its own.
    private static func isRedrawn(_ text: String) -> Bool {
        text.utf8.dropFirst(10).first == UInt8(ascii: "T")
            && text.utf8.dropFirst(11).contains(where: "Z+-".utf8.contains)
    }

    private func shows(_ word: Word, at time: Timestamp) -> Bool {
        let shown = time + zone.offset(at: time)
        let date = CalendarDay(containing: shown)
        let (year, month, day) = date.parts
        let (hour, minute) = ((shown - date.start) / 3_600_000, ((shown - date.start) / 60_000 % 60).padded(to: 2))
        guard !word.digits.isEmpty else { return word.month == month || word.text == (hour < 12 ? "am" : "pm") }
        guard word.isCalendrical else { return false }
        let days = ["\(date)", "\(day),", "\(day).", "\(year),"]
        let clocks = ["\(hour.padded(to: 2)):\(minute)", "\(hour):\(minute)", "\((hour + 11) % 12 + 1):\(minute)"]
        return days.contains { $0.containsBytes(of: word.text) } || clocks.contains { $0.hasPrefix(word.text) }
    }

    /// None if those digits are in none of them, which is quicker to find out than to write them all.
    private static func texts(for number: Double, in format: NumberFormat, holding wanted: String) -> [String] {
        guard !format.isEmpty else { return [] }
        let (value, unit, decimals) = scaled(number, in: format)
        let symbol = symbols[unit] ?? unit
        let (prefix, suffix) = (format.prefix ?? "", format.suffix ?? "")
        let hasOtherDigits = [prefix, symbol, suffix].contains { $0.contains(where: \.isNumber) }
        guard hasOtherDigits || abs(value).written(decimals: decimals, mark: "").containsBytes(of: wanted) else {
            return []
        }
        return [(".", ","), (",", "."), (".", "")].map { mark, grouping in
            let digits = abs(value).written(decimals: decimals, mark: mark, grouping: grouping)
            let sign = value < 0 ? "-" : ""
            return "\(prefix)\(sign)\(digits)\(symbol)\(suffix) \(sign)\(symbol)\(digits) \(digits)\(suffix)"
        }
    }

    /// The figure and the unit that the page gives a size or a length of time.
    private static func scaled(_ number: Double, in format: NumberFormat) -> (Double, String, Int) {
        let unit = format.unit ?? ""
        guard let scale = UnitScale(of: unit) else {
            let isMoney = symbols[unit] != nil && unit.count == 3 && number != number.rounded()
            return (number, unit, format.decimals ?? (isMoney ? 2 : 0))
        }
        let step = scale.steps.last { abs(number) >= $0.size } ?? scale.steps[0]
        let value = number / step.size
        if scale.isTime, ["min", "h", "d", "y"].contains(step.name) {
            return (value.rounded(.towardZero), step.name, 0)
        }
        return (value, step.name, format.decimals ?? (abs(value) >= 100 ? 0 : abs(value) >= 10 ? 1 : 2))
    }
}
