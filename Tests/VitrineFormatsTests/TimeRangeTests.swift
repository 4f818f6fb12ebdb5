import Testing
import VitrineFormats

@Suite struct TimeRangeTests {
    private func bounds(_ from: String, _ to: String, at now: String, in zone: String = "Europe/Berlin") throws
        -> [String]
    {
        let range = try TimeRange(from: from, to: to, in: try #require(Zone(named: zone)))
        let bounds = range.bounds(at: try #require(DateText.milliseconds(parsing: now)))
        return [bounds.lowerBound, bounds.upperBound].map(DateText.iso)
    }

    /// Now is a Tuesday, two days after the clocks went forward.
    @Test(arguments: [
        ("now-6h", "now", "2026-03-31T04:00:00Z", "2026-03-31T10:00:00Z"),
        ("now/d", "now/d", "2026-03-30T22:00:00Z", "2026-03-31T21:59:59.999Z"),
        ("now-2d/d", "now-2d/d", "2026-03-28T23:00:00Z", "2026-03-29T21:59:59.999Z"),
        ("now-7d", "now 1h", "2026-03-24T11:00:00Z", "2026-03-31T11:00:00Z"),
        ("now-1w/w", "now-1w/w", "2026-03-22T23:00:00Z", "2026-03-29T21:59:59.999Z"),
        ("now-1M", "now-1M/M", "2026-02-28T11:00:00Z", "2026-02-28T22:59:59.999Z"),
        ("now/y", "now/d+9h", "2025-12-31T23:00:00Z", "2026-04-01T06:59:59.999Z"),
        ("2026-03-04", "2026-03-04", "2026-03-03T23:00:00Z", "2026-03-04T22:59:59.999Z"),
        ("2026-03-04 09:00", "2026-03-04T09:00:00.000Z", "2026-03-04T08:00:00Z", "2026-03-04T09:00:00Z"),
        ("1000", "1772614800000", "1970-01-01T00:00:01Z", "2026-03-04T09:00:00Z"),
        ("now-2147483647y", "now+2147483647w", "1970-01-01T00:00:00Z", "9999-12-31T22:59:59.999Z"),
    ])
    func endsAreReadInTheZone(from: String, to: String, start: String, end: String) throws {
        #expect(try bounds(from, to, at: "2026-03-31T10:00:00Z") == [start, end])
    }

    @Test func aDayWhoseMidnightIsSkippedEndsWhenTheNextBegins() throws {
        #expect(
            try bounds("now/d", "now/d", at: "2026-09-06T15:00:00Z", in: "America/Santiago")
                == ["2026-09-06T04:00:00Z", "2026-09-07T02:59:59.999Z"])
    }

    @Test func anHourIsRoundedByTheZonesOwnClock() throws {
        #expect(try bounds("now/h", "now", at: "2026-03-31T10:00:00Z", in: "Asia/Kolkata")[0] == "2026-03-31T09:30:00Z")
    }

    @Test(arguments: [
        "", "now-", "now-6", "now-h", "now/2d", "now-1.5h", "now-٣d", "-5", "03/04/2026", "99999999999999999",
    ])
    func whatIsNoTimeIsRefused(text: String) {
        #expect(throws: FormatError.self) { try TimeRange(from: text, to: "now", in: .utc) }
    }
}
