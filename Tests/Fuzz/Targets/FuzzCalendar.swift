import VitrineJSON

@testable import VitrineFormats
@testable import VitrineSources

private let zone = Zone.wall(named: "Europe/Berlin", environment: [:])

func fuzzCalendar(_ bytes: [UInt8]) throws -> Bool {
    // Four weeks from 16 March 2026, in which the clocks change.
    let window = 1_773_615_600_000..<1_776_031_200_000
    guard let file = try? CalendarFile(bytes, wallZone: zone), let schedule = try? Schedule(file, in: window) else {
        return false
    }
    let items = schedule.reading().value?["items"]?.array ?? []
    var latest = ""
    for item in items {
        // ISO 8601 sorts as text.
        let (start, end) = (item["start"]?.string ?? "", item["end"]?.string ?? "")
        guard item["allDay"] == false else {
            try expect(start < end || end.count > 10, "an event of whole days lasts at least one")
            continue
        }
        try expect(start <= end, "no event ends before it starts")
        try expect(start >= latest, "events are in order")
        try expect(
            start < DateText.iso(window.upperBound) && end >= DateText.iso(window.lowerBound),
            "every event reaches into the days that were asked for")
        latest = start
    }
    return !items.isEmpty
}
