import VitrineConfig
import VitrineSupport

/// Some days in a row, once or in every year: `2027-03-04`, `2027-12-24..2028-01-02` or `12-24..01-02`.
package struct DaySpan: Equatable, Sendable {
    /// Days as numbers such as 20271224, or 1224 in every year.
    private let first: Int
    private let last: Int

    private var isYearly: Bool { first < 10_000 }

    package func contains(_ day: CalendarDay) -> Bool {
        let (year, month, day) = day.parts
        let number = (isYearly ? 0 : year * 10_000) + month * 100 + day
        return first <= last ? (first...last).contains(number) : number >= first || number <= last
    }

    fileprivate static let never = DaySpan(first: 0, last: 0)

    fileprivate static func parse(_ text: String) throws(ConfigFault) -> DaySpan {
        let ends = text.split(separator: #/\.\.| to /#, omittingEmptySubsequences: false)
        guard ends.count <= 2, let start = ends.first, let end = ends.last else { throw fault }
        let span = DaySpan(first: try number(of: start), last: try number(of: end))
        guard span.isYearly == (span.last < 10_000) else { throw ConfigFault("give both days a year, or neither") }
        guard span.isYearly || span.first <= span.last else { throw ConfigFault("it ends before it begins") }
        return span
    }

    private static var fault: ConfigFault {
        ConfigFault("expected a day such as 2027-03-04, days such as 2027-03-04..2027-03-08, or 12-24 for every year")
    }

    private static func number(of text: Substring) throws(ConfigFault) -> Int {
        guard let parts = text.stripped.wholeMatch(of: /(?:([0-9]{4})-)?([0-9]{2})-([0-9]{2})/),
            let month = Int(parts.2), let day = Int(parts.3)
        else { throw fault }
        let (year, leapYear) = (parts.1.flatMap { Int($0) }, 2000)
        guard CalendarDay(year: year ?? leapYear, month: month, day: day) != nil else {
            throw ConfigFault("there is no such day; the month comes before the day")
        }
        return (year ?? 0) * 10_000 + month * 100 + day
    }
}

extension ConfigValue where Value == DaySpan {
    package static var daySpan: Self { ConfigValue<String>.text.map(placeholder: .never) { try DaySpan.parse($0) } }
}
