import CVitrineIcal
import VitrineFormats
import VitrineSupport

/// An iCalendar file's events, with their zones found.
final class CalendarFile {
    /// libical drops the dates of a line past the 500th.
    private static let mostDatesInALine = 400

    let wallZone: Zone
    private(set) var events: [CalendarEvent] = []
    private(set) var title: String?
    /// Of events that have no start that can be read.
    private(set) var unreadable: [String] = []
    private let root: IcalComponent

    init(_ bytes: [UInt8], wallZone: Zone) throws {
        guard let lib = IcalComponent.library else { throw SourceError(lacking: "libical") }
        let lines = Self.lines(in: bytes)
        guard let start = lines.firstIndex(where: { $0.uppercased() == "BEGIN:VCALENDAR" }) else {
            let isPage = lines.prefix(5).joined().looksLikeHTML
            throw SourceError(
                isPage
                    ? "This is a web page, and no calendar. Use the address that ends in .ics, and check the credentials."
                    : "This is no iCalendar file: it has no line BEGIN:VCALENDAR.")
        }
        guard let end = lines.lastIndex(where: { $0.uppercased() == "END:VCALENDAR" }), end > start,
            Self.isBalanced(lines[start...end]),
            let parsed = lib.icalparser_parse_string(
                lines[start...end].flatMap(Self.digestible).joined(separator: "\r\n") + "\r\n")
        else { throw SourceError("The calendar is cut short: not every BEGIN in it has its END.") }
        (root, self.wallZone) = (IcalComponent(lib: lib, handle: parsed), wallZone)

        for calendar in lib.icalcomponent_isa(parsed) == ICAL_XROOT_COMPONENT
            ? root.children(ICAL_VCALENDAR_COMPONENT) : [root]
        {
            title = title ?? calendar.extra("X-WR-CALNAME")
            let zones = CalendarZones(of: calendar, wallZone: wallZone)
            for component in calendar.children(ICAL_VEVENT_COMPONENT) {
                if let event = CalendarEvent(component, zones: zones) {
                    events.append(event)
                } else if !component[ICAL_DTSTART_PROPERTY].isEmpty
                    || component[ICAL_XLICERROR_PROPERTY].contains(where: { $0.text.contains("DTSTART") })
                {
                    unreadable.append(component[ICAL_SUMMARY_PROPERTY].first?.text ?? "")
                }
            }
        }
    }

    deinit { root.lib.icalcomponent_free(root.handle) }

    /// Lines are joined before they are decoded, since some programs fold them in the middle of a letter.
    private static func lines(in bytes: [UInt8]) -> [String] {
        var joined: [UInt8] = []
        for byte in bytes {
            guard byte == 0x20 || byte == 0x09, joined.last == 0x0A else {
                joined.append(byte)
                continue
            }
            joined.removeLast(joined.dropLast().last == 0x0D ? 2 : 1)
        }
        var lines: [String] = []
        for line in TextEncoding.decode(joined).utf8.split(whereSeparator: { $0 == 0x0A || $0 == 0x0D || $0 == 0 }) {
            let isFolded = (line.first == 0x20 || line.first == 0x09) && !lines.isEmpty
            let text = String(decoding: line.dropFirst(isFolded ? 1 : 0), as: UTF8.self)
            if isFolded { lines[lines.count - 1] += text } else { lines.append(text) }
        }
        return lines.map(\.stripped)
    }

    /// libical would make what it can of half a file, and frees nested parts by recursion.
    private static func isBalanced(_ lines: ArraySlice<String>) -> Bool {
        var depth = 0
        for start in lines.map({ $0.prefix(6).uppercased() }) {
            depth += start == "BEGIN:" ? 1 : start.hasPrefix("END:") ? -1 : 0
            guard (0...16).contains(depth) else { return false }
        }
        return depth == 0
    }

    /// A line as libical can take it. Some programs write rules with spaces, empty parts or `COUNT=-1` for no count.
    private static func digestible(_ line: String) -> [String] {
        if line.hasPrefix("RRULE:") {
            return [
                line.replacing(" ", with: "").split(separator: ";").filter { !$0.hasPrefix("COUNT=-") }.joined(
                    separator: ";")
            ]
        }
        guard line.hasPrefix("EXDATE") || line.hasPrefix("RDATE"), let colon = line.lastIndex(of: ":") else {
            return [line]
        }
        let dates = line[colon...].dropFirst().split(separator: ",")
        return stride(from: 0, to: dates.count, by: mostDatesInALine).map {
            line[...colon] + dates[$0...].prefix(mostDatesInALine).joined(separator: ",")
        }
    }
}
