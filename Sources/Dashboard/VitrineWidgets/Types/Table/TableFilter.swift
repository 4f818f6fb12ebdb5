import VitrineFormats
import VitrineSupport

/// Finds the rows that show all of some words. The browser writes numbers and times in its own language, so each is
/// tried in the usual ways.
struct TableFilter {
    private struct Word {
        let text: String
        let hasDigits: Bool
        let month: Int?
    }

    private static let symbols = ["EUR": "€", "USD": "$", "GBP": "£", "JPY": "¥", "INR": "₹", "percent": "%"]

    private let words: [Word]
    private let table: TableRows
    private let zone: Zone

    init(_ words: [String], in table: TableRows, zone: Zone) {
        self.words = words.map { word in
            Word(
                text: word, hasDigits: word.contains(where: \.isNumber),
                month: DateWords.month(word.filter(\.isLetter)))
        }
        (self.table, self.zone) = (table, zone)
    }

    func matches(_ row: Int) -> Bool {
        words.allSatisfy { word in table.headings.indices.contains { shows(word, column: $0, row: row) } }
    }

    private func shows(_ word: Word, column index: Int, row: Int) -> Bool {
        let (cell, format) = (table.dataset.columns[index][row], table.headings[index].format)
        if let text = cell.text { return text.lowercased().utf8.contains(word.text.utf8) }
        if cell.number != nil, !word.hasDigits, format.unit == nil, format.prefix == nil, format.suffix == nil {
            return false
        }
        let drawn = table.drawn(column: index, row: row)
        if case .time(let time) = cell, Self.isRedrawn(drawn.wholeText) {
            return shows(word, at: time)
                || word.text.utf8.count > 11 && drawn.wholeText.lowercased().hasPrefix(word.text)
        }
        let texts = drawn.double.map { Self.texts(for: $0, in: format) } ?? []
        return ([drawn.wholeText] + texts).contains { $0.lowercased().utf8.contains(word.text.utf8) }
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
        guard word.hasDigits else { return word.month == month || word.text == (hour < 12 ? "am" : "pm") }
        let days = ["\(date)", "\(day),", "\(day).", "\(year),"]
        let clocks = ["\(hour.padded(to: 2)):\(minute)", "\(hour):\(minute)", "\((hour + 11) % 12 + 1):\(minute)"]
        return days.contains { $0.contains(word.text) } || clocks.contains { $0.hasPrefix(word.text) }
    }

    private static func texts(for number: Double, in format: NumberFormat) -> [String] {
        guard !format.isEmpty else { return [] }
        let (value, unit, decimals) = scaled(number, in: format)
        let symbol = symbols[unit] ?? unit
        return [(".", ","), (",", "."), (".", "")].map { mark, grouping in
            let digits = abs(value).written(decimals: decimals, mark: mark, grouping: grouping)
            let sign = value < 0 ? "-" : ""
            let (prefix, suffix) = (format.prefix ?? "", format.suffix ?? "")
            return "\(prefix)\(sign)\(digits)\(symbol)\(suffix) \(sign)\(symbol)\(digits) \(digits)\(suffix)"
        }
    }

    /// The figure and the unit that the page gives a size or a length of time.
    private static func scaled(_ number: Double, in format: NumberFormat) -> (Double, String, Int) {
        let unit = format.unit ?? ""
        guard format.isScaled else {
            let isMoney = symbols[unit] != nil && unit != "percent" && number != number.rounded()
            return (number, unit, format.decimals ?? (isMoney ? 2 : 0))
        }
        let isTime = unit.hasSuffix("seconds")
        let (base, ending) = unit == "bits/s" ? (1000.0, "bit/s") : (1024.0, unit == "bytes" ? "iB" : "iB/s")
        let steps: [(name: String, size: Double)] =
            isTime
            ? [("ms", 0.001), ("s", 1), ("min", 60), ("h", 3600), ("d", 86_400)]
            : zip(["", "K", "M", "G", "T", "P"], sequence(first: 1.0) { $0 * base }).map { ($0 + ending, $1) }
        let size = unit == "milliseconds" ? number / 1000 : number
        let step = steps.last { abs(size) >= $0.size } ?? steps[0]
        let value = size / step.size
        guard !isTime || step.size < 60 else { return (value.rounded(.towardZero), step.name, 0) }
        return (value, step.name, format.decimals ?? (abs(value) >= 100 ? 0 : abs(value) >= 10 ? 1 : 2))
    }
}
