import VitrineJSON
import VitrineSupport

/// Reads a field's numbers as dates: time since 1970, Excel's days, or `20260130`.
struct CountedDates {
    /// The day on which Excel's count reaches 1970.
    private static let excelEpoch = 25_569.0
    /// September 2001 to 2038, in seconds.
    private static let plausible = 1e9...2.15e9
    private static let tenYears = 3653 * 86_400.0

    private let field: Records.Field

    init(_ field: Records.Field) { self.field = field }

    func column(counting count: ColumnOptions.DateCount, in zone: Zone) -> Column {
        let hasTimes = count != .excel || field.contains { Self.number($0).map { $0 != $0.rounded() } == true }
        return column(hasTimes ? .time : .date) { number in
            let milliseconds =
                switch count {
                case .seconds: number * 1000
                case .milliseconds: number
                case .microseconds: number / 1000
                case .nanoseconds: number / 1_000_000
                // Its fractions of a day are rounded, and nobody means 09:59:59.997.
                case .excel: ((number - Self.excelEpoch) * 86_400).rounded() * 1000
                }
            guard let time = Int(exactly: milliseconds.rounded()), DateText.writable.contains(time) else { return nil }
            guard count == .excel else { return .time(time) }
            return hasTimes ? .time(zone.instant(showing: time)) : .date(CalendarDay(containing: time))
        }
    }

    /// Nil unless the numbers, together with the column's name or use, leave little doubt.
    func guess(for use: Records.Use, named name: ColumnName, in zone: Zone) -> Column? {
        guard use != .any || name.isTime else { return nil }
        let numbers = field.compactMap(Self.number)
        let filled = field.count { !$0.isNull && $0 != "" }
        guard let least = numbers.min(), let most = numbers.max(), numbers.count * 2 >= filled else { return nil }
        if numbers.allSatisfy({ Self.day(spelt: $0) != nil }) {
            return column(.date) { Self.day(spelt: $0).map(Cell.date) }
        }
        guard use != .any else { return nil }
        // A list's dates may hold a zero for "never".
        let first = use == .dates ? numbers.lazy.filter { $0 != 0 }.min() ?? 0 : least
        let isSaid = use == .dates || name.isSequence
        for (count, scale) in zip(ColumnOptions.DateCount.allCases, [1, 1e3, 1e6, 1e9]) {
            let (from, to) = (first / scale, most / scale)
            let isPlausible = Self.plausible.contains(from) && Self.plausible.contains(to) && to - from < Self.tenYears
            guard isPlausible || isSaid && from >= 1e9 && to < 1e11 else { continue }
            let column = column(counting: count, in: zone)
            return column.with(column.cells.map { $0 == .time(0) ? .missing : $0 })
        }
        return nil
    }

    private func column(_ kind: Column.Kind, reading: (Double) -> Cell?) -> Column {
        let cells = field.map { value in
            Self.number(value).flatMap(reading) ?? (value.wholeText.marksMissing ? .missing : .text(value.wholeText))
        }
        return Column(field.name, kind, cells)
    }

    private static func number(_ value: JSON) -> Double? { value.double ?? value.string?.plainNumber }

    private static func day(spelt number: Double) -> CalendarDay? {
        guard let digits = Int(exactly: number), (19_700_000..<21_000_000).contains(digits) else { return nil }
        return CalendarDay(year: digits / 10_000, month: digits / 100 % 100, day: digits % 100)
    }
}
