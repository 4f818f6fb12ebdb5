import FoundationEssentials
import VitrineSupport

/// A time zone, from the system's zone files. FoundationEssentials knows none but UTC, and libc only one at a time.
public struct Zone: ZoneOffsets, Hashable, Sendable {
    package static let utc = Zone(name: "UTC", first: 0, changes: [], rule: nil)
    private static let folder = "/usr/share/zoneinfo"

    struct Change: Equatable {
        let time: Timestamp
        let offset: Int
    }

    /// Such as `Asia/Tokyo`.
    public let name: String
    private let first: Int
    private let changes: [Change]
    /// What holds after the last change.
    private let rule: ZoneRule?
    /// The day on which the weeks of its calendars start, from 0 for Sunday.
    private(set) var firstWeekday = 1

    /// Hashes its name.
    public func hash(into hasher: inout Hasher) { hasher.combine(name) }

    /// How far its clocks are ahead of UTC, in milliseconds.
    public func offset(at time: Timestamp) -> Int {
        var (low, high) = (0, changes.count)
        while low < high {
            let middle = (low + high) / 2
            if changes[middle].time <= time { low = middle + 1 } else { high = middle }
        }
        if low == changes.count, let rule { return rule.offset(at: time) }
        return low == 0 ? first : changes[low - 1].offset
    }

}

/// Whatever knows how far a zone's clocks are ahead of UTC.
package protocol ZoneOffsets {
    /// In milliseconds.
    func offset(at time: Timestamp) -> Int
}

extension ZoneOffsets {
    /// When its clocks show a time, given as if in UTC. Of a time that comes twice, it is the first.
    package func instant(showing clock: Timestamp) -> Timestamp {
        let (before, after) = (offset(at: clock - CalendarDay.length), offset(at: clock + CalendarDay.length))
        let isAfterChange = offset(at: clock - before) != before && offset(at: clock - after) == after
        return clock - (isAfterChange ? after : before)
    }

    /// When its clocks first show that time or a later one, which for a time that they skip is as they jump.
    package func instant(reaching clock: Timestamp) -> Timestamp {
        var high = instant(showing: clock)
        var low = clock - offset(at: high)
        while low < high {
            let middle = low + (high - low) / 2
            if middle + offset(at: middle) >= clock { high = middle } else { low = middle + 1 }
        }
        return high
    }

    package func day(at time: Timestamp) -> CalendarDay { CalendarDay(containing: time + offset(at: time)) }
}

extension Zone {
    package func withWeeks(of locale: WallLocale?) -> Zone {
        var zone = self
        zone.firstWeekday = locale?.firstWeekday ?? 1
        return zone
    }

    /// Nil if the system has no such zone.
    package init?(named name: String) {
        guard name != "UTC" else {
            self = .utc
            return
        }
        guard name.first?.isUppercase == true, !name.contains(".") else { return nil }
        self.init(name: name, file: "\(Self.folder)/\(name)")
    }

    /// The wall's: the one that its file names, or else the server's.
    package static func wall(named name: String?, environment: [String: String]) -> Zone {
        name.flatMap(Zone.init(named:)) ?? .system(environment: environment)
    }

    /// The server's own, as libc finds it.
    package static func system(environment: [String: String]) -> Zone {
        guard let name = environment["TZ"].map({ String($0.trimmingPrefix(":")) }) else {
            return Zone(name: "local", file: "/etc/localtime") ?? .utc
        }
        return (name.hasPrefix("/") ? Zone(name: name, file: name) : Zone(named: name))
            ?? ZoneRule(name).map { Zone(name: name, first: 0, changes: [], rule: $0) } ?? .utc
    }

    /// Reads the 64-bit part of a TZif file (RFC 8536).
    private init?(name: String, file: String) {
        guard let bytes = FileManager.default.contents(atPath: file).map(Array.init), bytes.starts(with: "TZif".utf8)
        else { return nil }
        func integer(at start: Int, size: Int = 4) -> Int {
            let field = bytes.dropFirst(start).prefix(size)
            return field.reduce(field.first ?? 0 < 0x80 ? 0 : -1) { $0 << 8 | Int($1) }
        }
        func block(at header: Int, timeSize: Int) -> (changes: Int, end: Int) {
            let counts = (0..<6).map { max(integer(at: header + 20 + 4 * $0), 0) }
            return (counts[3], zip(counts, [1, 1, timeSize + 4, timeSize + 1, 6, 1]).map(*).reduce(header + 44, +))
        }
        let header = block(at: 0, timeSize: 4).end
        let (count, end) = block(at: header, timeSize: 8)
        guard end < bytes.count else { return nil }
        let times = header + 44
        let (kinds, offsets) = (times + 8 * count, times + 9 * count)
        let changes = (0..<count).map { index in
            Change(
                time: max(integer(at: times + 8 * index, size: 8), .min / 1000) &* 1000,
                offset: integer(at: offsets + 6 * Int(bytes[kinds + index])) * 1000)
        }
        let rule = ZoneRule(String(decoding: bytes[end...], as: UTF8.self).stripped)
        self.init(name: name, first: integer(at: offsets) * 1000, changes: changes, rule: rule)
    }
}
