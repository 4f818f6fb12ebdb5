import VitrineJSON
import VitrineSupport

/// Reads a field as written dates, in the order that any of its cells proves.
struct DateColumnReader {
    private let field: Records.Field
    private let dates: [WrittenDate?]

    /// Nil if it does not hold dates. Where they are expected, one is enough; otherwise half of the cells must be.
    init?(_ field: Records.Field, isExpected: Bool) {
        guard isExpected || !field.isPlainlyNot({ WrittenDate(cell: Self.text(of: $0)) != nil }) else { return nil }
        var (found, others) = (0, 0)
        var dates: [WrittenDate?] = []
        dates.reserveCapacity(field.count)
        var previous: (text: String, date: WrittenDate?) = ("", nil)
        for value in field {
            let text = Self.text(of: value)
            if text != previous.text { previous = (text, WrittenDate(cell: text)) }
            if previous.date != nil {
                found += 1
            } else if !value.isNull, value.string?.marksMissing != true {
                others += 1
            }
            dates.append(previous.date)
        }
        guard found > 0, isExpected || found >= others else { return nil }
        (self.field, self.dates) = (field, dates)
    }

    /// Eight digits are a date only if all cells are, which `CountedDates` sees to.
    private static func text(of value: JSON) -> String {
        value.string.flatMap { $0.utf8.allSatisfy(\.isDigit) ? nil : $0 } ?? ""
    }

    private var open: some Sequence<WrittenDate> { dates.lazy.compactMap { $0 }.filter(\.dependsOnOrder) }

    /// The orders that every cell allows.
    private var possibleOrders: [DateOrder] {
        var orders = DateOrder.allCases.filter { order in open.allSatisfy { $0[order] != nil } }
        // Few put a two-digit year first, so that counts only where it draws the dates much closer together.
        if orders.count > 1, orders.last == .yearFirst, span(.yearFirst) * 12 >= span(orders[0]) { orders.removeLast() }
        return orders
    }

    var provenOrder: DateOrder? { open.contains { _ in true } ? possibleOrders.only : nil }

    /// `ofOthers` is asked only if the column's own cells leave it open.
    func order(ofOthers: () -> DateOrder?) throws(FormatError) -> DateOrder {
        let orders = possibleOrders
        guard let first = orders.first else { throw mixture }
        let differs = { (date: WrittenDate?) in date.map { date in orders.contains { date[$0] != date[first] } } == true
        }
        guard let row = dates.firstIndex(where: differs), let date = dates[row] else { return first }
        if first == .dayFirst, date.isDotted, !orders.contains(.yearFirst) { return first }
        if let order = ofOthers(), orders.contains(order) { return order }
        let readings = orders.compactMap { date[$0]?.description }.joined(separator: " or ")
        throw FormatError(
            "In the column \(Suggestion.quoted(field.name)), \(quoted(row)) could be \(readings); "
                + "set \"date-order\" to \(orders.map(\.rawValue).joined(separator: " or ")).")
    }

    func column(in order: DateOrder, _ zone: Zone) -> Column {
        let hasTimes = dates.contains { $0?.clock != nil }
        var bareDays: [Int: CalendarDay] = [:]
        let cells = dates.enumerated().map { row, date -> Cell in
            guard let date, let day = date[order] else {
                let text = field[row].wholeText
                return text.marksMissing ? .missing : .text(text)
            }
            guard hasTimes else { return .date(day) }
            if date.clock == nil { bareDays[row] = day }
            return .time(date.instant(on: day, in: zone))
        }
        var column = Column(field.name, hasTimes ? .time : .date, cells)
        column.bareDays = bareDays
        return column
    }

    private func span(_ order: DateOrder) -> Int {
        let starts = open.compactMap { $0[order]?.start }
        return (starts.max() ?? 0) - (starts.min() ?? 0)
    }

    private var mixture: FormatError {
        let examples = [DateOrder.monthFirst, .dayFirst].compactMap { order in
            dates.firstIndex { $0 != nil && $0?[order] == nil }.map(quoted)
        }
        return FormatError(
            "The column \(Suggestion.quoted(field.name)) mixes orders of day and month, with "
                + "\(examples.joined(separator: " and ")); make them agree, or set \"date-order\".")
    }

    private func quoted(_ row: Int) -> String { Suggestion.quoted(field[row].wholeText) }
}
