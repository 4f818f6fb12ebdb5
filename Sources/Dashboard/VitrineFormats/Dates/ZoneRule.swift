import VitrineSupport

/// A zone's yearly round as POSIX writes it, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
struct ZoneRule: Equatable {
    /// A time on the first to fifth, meaning last, of some weekday in a month.
    private struct Switch: Equatable {
        let month: Int, week: Int, weekday: Int, time: Int

        init?(_ text: Substring) {
            let parts = text.dropFirst().split(separator: "/")
            let place = parts.first?.split(separator: ".").compactMap { Int8($0).map(Int.init) } ?? []
            guard text.first == "M", place.count == 3, let time = ZoneRule.length(parts.dropFirst().first ?? "2")
            else { return nil }
            (month, week, weekday, self.time) = (place[0], place[1], place[2], time)
        }

        func clock(in year: Int) -> Timestamp {
            guard let first = CalendarDay(year: year, month: month, day: 1) else { return 0 }
            let day = first.adding(days: (weekday - first.weekday + 7) % 7 + 7 * (week - 1))
            return (day.parts.month == month ? day : day.adding(days: -7)).start + time
        }
    }

    private let standard: Int
    private let summer: Int
    private let switches: [Switch]

    init?(_ text: String) {
        let parts = text.split(separator: ",")
        // What stands between the names, which are letters or anything in angle brackets. POSIX counts westwards.
        let offsets = (parts.first ?? "").split(separator: "<").flatMap { part in
            (part.firstIndex(of: ">").map { part[$0...].dropFirst() } ?? part).split(whereSeparator: \.isLetter)
        }.compactMap(Self.length).map(-)
        guard let first = offsets.first else { return nil }
        (standard, summer) = (first, offsets.dropFirst().first ?? first + 3_600_000)
        switches = parts.dropFirst().compactMap(Switch.init)
    }

    func offset(at time: Timestamp) -> Int {
        guard switches.count == 2 else { return standard }
        let year = CalendarDay(containing: time).parts.year
        let (start, end) = (switches[0].clock(in: year) - standard, switches[1].clock(in: year) - summer)
        return (start < end ? time >= start && time < end : time >= start || time < end) ? summer : standard
    }

    /// `-3:30` in milliseconds.
    private static func length(_ text: Substring) -> Int? {
        let parts = text.split(separator: ":").compactMap { Int16($0).map { abs(Int($0)) } }
        guard !parts.isEmpty else { return nil }
        return zip(parts, [3_600_000, 60_000, 1000]).map(*).reduce(0, +) * (text.first == "-" ? -1 : 1)
    }
}
