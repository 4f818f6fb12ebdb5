import Testing
import VitrineFlow
import VitrineJSON
import VitrineScreens
import VitrineTesting

@testable import VitrineAlerts

@Suite struct AttendanceTests {
    let test: TestWall

    init() throws {
        let file = """
            timezone: UTC
            boards:
              - {id: a}
              - {id: it, widgets: [{id: screens, type: status, source: {type: displays, grace: 1m}, notify: [], history: false}]}
            playlists:
              lobby: [{board: a, when: {from: "08:00", to: "09:00"}}]
            """
        test = try TestWall(file, now: time("2027-03-01T08:50:00Z"))
    }

    private func alerts(of test: TestWall) -> [String?] {
        test.app.alerting.journal.ledger.open["screens"]?.values.map(\.subject.row) ?? []
    }

    @Test func aDisplayThatGoesOfflineInItsHoursIsAnAlertUntilItIsBack() throws {
        let (hall, _) = (try test.pair("Hall"), try test.addDisplay(["name": "Spare", "playlist": "lobby"]))
        test.wait(.seconds(10))
        hall.disconnect()
        test.wait(.seconds(55))
        #expect(alerts(of: test) == [])
        test.wait(.seconds(20))
        #expect(alerts(of: test) == ["Hall"])
        test.wait(.seconds(1800))
        #expect(alerts(of: test) == ["Hall"])
        let display = try #require(test.app.displays.matching("Hall").first)
        let start = try test.result(of: test.app.displays.makeStartRoute(for: display, by: test.caller().author))
        let back = test.open("/kiosk", headers: ["Authorization": "Bearer \(start.query["key"] ?? "")"])
        test.wait(.seconds(20))
        #expect(alerts(of: test) == [] && back.scenes.first?.kind == "kiosk")
    }

    @Test func oneThatIsSwitchedOffAfterHoursIsMissedOnlyInTheMorning() throws {
        let hall = try test.pair("Hall")
        test.wait(.seconds(570))
        hall.disconnect()
        test.wait(.seconds(60))
        #expect(alerts(of: test) == [])
        test.clockJump.accept(test.clockJump.value + (22 * 3600 + 59 * 60) * 1000)
        test.wait(.seconds(85))
        #expect(alerts(of: test) == [])
        test.wait(.seconds(20))
        #expect(alerts(of: test) == ["Hall"])
    }

    @Test func theServersOwnDowntimeIsNotCounted() throws {
        let hall = try test.pair("Hall")
        test.wait(.seconds(10))
        let next = try withExtendedLifetime(hall) { try test.restarted(after: .seconds(300)) }
        next.wait(.seconds(55))
        #expect(alerts(of: next) == [])
    }

    @Test func aRestartAtNightDoesNotEndTheAlert() throws {
        try test.pair("Hall").close()
        test.wait(.seconds(1200))
        let next = try test.restarted()
        next.wait(.seconds(300))
        #expect(alerts(of: next) == ["Hall"])
    }
}
