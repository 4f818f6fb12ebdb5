/// Dates as milliseconds since 1970 in UTC, to and from text.
package enum DateText {
    private static let day = 86_400_000
    private static let writable = -62_135_596_800_000...253_402_300_799_999

    /// Reads ISO 8601, RFC 822 and the looser forms found in feeds. A time without a zone is in UTC.
    ///
    /// What is unreadable or ambiguous, such as `01/02/2024`, is nil.
    package static func milliseconds(parsing text: String) -> Int? {
        guard text.utf8.count <= 100 else { return nil }
        var reader = DateReader(text)
        return reader.milliseconds()
    }

    /// `2025-03-04T00:00:00Z`, with milliseconds only if there are any. Years are kept within 1 to 9999.
    package static func iso(_ milliseconds: Int) -> String {
        let sinceYearOne = min(max(milliseconds, writable.lowerBound), writable.upperBound) - writable.lowerBound
        var (days, time) = sinceYearOne.quotientAndRemainder(dividingBy: day)
        var year = days / 366 + 1
        while daysBefore(year: year + 1) <= days { year += 1 }
        days -= daysBefore(year: year)
        var month = 1
        for length in monthLengths(in: year) {
            guard days >= length else { break }
            days -= length
            month += 1
        }
        func padded(_ value: Int, _ width: Int = 2) -> Substring { "000\(value)".suffix(width) }
        let fraction = time % 1000 == 0 ? "" : ".\(padded(time % 1000, 3))"
        time /= 1000
        return "\(padded(year, 4))-\(padded(month))-\(padded(days + 1))"
            + "T\(padded(time / 3600)):\(padded(time / 60 % 60)):\(padded(time % 60))\(fraction)Z"
    }

    /// The start of a day, if there is such a day. Year 1 is how some programs write "no date".
    static func midnight(year: Int, month: Int, day dayOfMonth: Int) -> Int? {
        let lengths = monthLengths(in: year)
        guard (1000...9999).contains(year), (1...12).contains(month), (1...lengths[month - 1]).contains(dayOfMonth)
        else { return nil }
        return writable.lowerBound + (daysBefore(year: year) + lengths.prefix(month - 1).reduce(0, +) + dayOfMonth - 1)
            * day
    }

    private static func daysBefore(year: Int) -> Int {
        let past = year - 1
        return past * 365 + past / 4 - past / 100 + past / 400
    }

    private static func monthLengths(in year: Int) -> [Int] {
        let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        return [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    }
}
