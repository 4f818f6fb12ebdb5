import Testing

@testable import VitrineFormats

@Suite struct ZoneTests {
    func time(_ text: String) throws -> Int { try #require(DateText.milliseconds(parsing: text)) }

    @Test(arguments: [
        ("Europe/Berlin", "2026-03-29T01:59", "2026-03-29T00:59"),
        ("Europe/Berlin", "2026-03-29T03:00", "2026-03-29T01:00"),
        ("Europe/Berlin", "2026-03-29T02:30", "2026-03-29T01:30"),
        ("Europe/Berlin", "2026-10-25T02:30", "2026-10-25T00:30"),
        ("Europe/Berlin", "2026-10-25T03:00", "2026-10-25T02:00"),
        ("Europe/Berlin", "2060-07-01T12:00", "2060-07-01T10:00"),
        ("Australia/Sydney", "2060-01-01T12:00", "2060-01-01T01:00"),
        ("Asia/Kathmandu", "2026-01-01T12:00", "2026-01-01T06:15"),
        ("America/St_Johns", "2060-01-01T12:00", "2060-01-01T15:30"),
        ("America/Sao_Paulo", "2018-01-01T12:00", "2018-01-01T14:00"),
        ("Europe/Dublin", "2060-07-01T12:00", "2060-07-01T11:00"),
        ("Etc/GMT+5", "2026-01-01T12:00", "2026-01-01T17:00"),
    ])
    func aClockTimeBecomesAnInstant(zone: String, clock: String, utc: String) throws {
        #expect(try #require(Zone(named: zone)).instant(showing: time(clock)) == time(utc))
    }

    @Test(arguments: [
        ("Europe/Berlin", "CET-1CEST,M3.5.0,M10.5.0/3"),
        ("Pacific/Chatham", "<+1245>-12:45<+1345>,M9.5.0/2:45,M4.1.0/3:45"),
    ])
    func aRuleAgreesWithItsZonesListOfChanges(name: String, rule: String) throws {
        let (listed, ruled) = (try #require(Zone(named: name)), Zone.system(environment: ["TZ": rule]))
        let hours = stride(from: try time("2024-01-01"), to: try time("2026-01-01"), by: 3_600_000)
        #expect(hours.allSatisfy { listed.offset(at: $0) == ruled.offset(at: $0) })
        #expect(Set(hours.map(ruled.offset)).count == 2)
    }

    @Test(arguments: ["", "Europe", "Nowhere/City", "A/../../../etc/passwd", "/etc/localtime"])
    func whatIsNoZoneIsNil(name: String) { #expect(Zone(named: name) == nil) }

    @Test func theServersZoneIsThatOfItsEnvironment() {
        #expect(Zone.system(environment: ["TZ": ":Asia/Tokyo"]).offset(at: 0) == 9 * 3_600_000)
    }
}
