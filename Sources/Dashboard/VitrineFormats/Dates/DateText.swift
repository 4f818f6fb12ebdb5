/// Dates as milliseconds since 1970 in UTC, to and from text.
public enum DateText {
    static let writable = -62_135_596_800_000...253_402_300_799_999

    /// Reads ISO 8601, RFC 822 and the looser forms found in feeds. A time without a zone is in UTC.
    ///
    /// What is unreadable or ambiguous, such as `01/02/2024`, is nil.
    public static func milliseconds(parsing text: String) -> Int? {
        read(text).map { $0.date.instant(on: $0.day, in: .utc) }
    }

    static func read(_ text: String) -> (date: WrittenDate, day: CalendarDay)? {
        guard text.utf8.count <= 100 else { return nil }
        var reader = DateReader(text, isStrict: false)
        guard let date = reader.date() else { return nil }
        let days = date.isDotted ? [date.dayFirst] : [date.dayFirst, date.monthFirst]
        return Set(days.compactMap { $0 }).only.map { (date, $0) }
    }

    /// `2025-03-04T00:00:00Z`, with milliseconds only if there are any. Years are kept within 1 to 9999.
    public static func iso(_ milliseconds: Int) -> String {
        let time = min(max(milliseconds, writable.lowerBound), writable.upperBound)
        let day = CalendarDay(containing: time)
        let (seconds, fraction) = (time - day.start).quotientAndRemainder(dividingBy: 1000)
        let clock = [seconds / 3600, seconds / 60 % 60, seconds % 60].map { $0.padded(to: 2) }.joined(separator: ":")
        return "\(day)T\(clock)\(fraction == 0 ? "" : ".\(fraction.padded(to: 3))")Z"
    }
}
