import VitrineConfig

/// The keys that settle what a column leaves open. A source and a widget both take them.
public struct ColumnOptions: Equatable, Sendable {
    /// What the numbers in a column of dates count.
    package enum DateCount: String, CaseIterable, Sendable {
        case seconds, milliseconds, microseconds, nanoseconds, excel
    }

    package var decimal: DecimalMark?
    package var dateOrder: DateOrder?
    package var text: [String] = []
    package var dates: [String: DateCount] = [:]

    package init() {}

    /// Reads the keys that settle how numbers and dates are written.
    public init(_ keys: ConfigKeys) {
        let marks = ConfigValue<DecimalMark>.choice(
            among: [("point", .point), ("comma", .comma), (".", .point), (",", .comma)])
        decimal = keys.optional(
            "decimal-mark", marks, "The decimal mark of numbers: point (1,234.5) or comma (1.234,5).")
        dateOrder = keys.optional("date-order", .choice, "How to read dates such as 03/04/2026, if no cell settles it.")
        text =
            keys.optional(
                "text-columns", .list(of: .text, orOne: true), "Columns that stay text though they look like numbers.")
            ?? []
        let counts = keys.optional(
            "date-columns", .map(of: .choice(DateCount.self)),
            "Columns whose numbers are dates, each with what they count: time since 1970, or Excel's days.")
        dates = Dictionary((counts ?? []).map { ($0.name, $0.value) }) { first, _ in first }
    }

    /// These, and `others` wherever these are silent.
    package func filled(from others: ColumnOptions) -> ColumnOptions {
        var options = self
        (options.decimal, options.dateOrder) = (decimal ?? others.decimal, dateOrder ?? others.dateOrder)
        options.text += others.text
        options.dates.merge(others.dates) { own, _ in own }
        return options
    }
}
