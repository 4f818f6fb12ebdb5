import VitrineSupport

/// The order of the numbers in a date such as `03/04/26`.
package enum DateOrder: String, CaseIterable, Sendable {
    case dayFirst = "day-first"
    case monthFirst = "month-first"
    case yearFirst = "year-first"
}

/// A date as it was written, before its column has settled the order of its numbers and the wall has given it a zone.
struct WrittenDate {
    var dayFirst: CalendarDay?
    var monthFirst: CalendarDay?
    var yearFirst: CalendarDay?
    /// Milliseconds since midnight, if it has a time.
    var clock: Int?
    /// Milliseconds ahead of UTC, if it has a zone.
    var offset: Int?
    /// Those who write dates with dots put the day first.
    var isDotted = false

    /// The day if this is the order, or nil if it cannot be.
    subscript(order: DateOrder) -> CalendarDay? {
        switch order {
        case .dayFirst: dayFirst
        case .monthFirst: monthFirst
        case .yearFirst: yearFirst
        }
    }

    var dependsOnOrder: Bool { dayFirst != monthFirst || dayFirst != yearFirst }

    func instant(on day: CalendarDay, in zone: Zone) -> Timestamp {
        let shown = day.start + (clock ?? 0)
        return offset.map { shown - $0 } ?? zone.instant(showing: shown)
    }
}

extension WrittenDate {
    /// Reads a cell that is a date and nothing else.
    init?(cell text: String) {
        guard (6...100).contains(text.utf8.count) else { return nil }
        // Most text can be turned down without parsing: a date has two numbers, or one of eight digits.
        let digits = text.utf8.count(where: \.isDigit)
        let firstNumber = text.utf8.drop { !$0.isDigit }.prefix(while: \.isDigit)
        guard digits >= 8 || digits >= 3 && digits > firstNumber.count else { return nil }
        var reader = DateReader(text, isStrict: true)
        guard let date = reader.date() else { return nil }
        self = date
    }
}
