import Testing
import VitrineFormats
import VitrineJSON
import VitrineTesting

/// 1 March 2027 is a Monday. Berlin's clocks go forward on 28 March and back on 31 October.
@Suite struct HoursTests {
    private func wall(_ items: String, at now: String) throws -> TestWall {
        let file = """
            timezone: Europe/Berlin
            boards:
              - {id: a, widgets: [{id: errors, type: number, critical: "> 100", takeover: true}]}
              - {id: b}
              - {id: c, widgets: [{id: api, type: number, history: false, source: {type: http, url: "http://test/", every: 5s}}]}
            playlists:
              lobby: [\(items)]
            """
        return try TestWall(file, replies: ["http://test/": 7], now: time(now))
    }

    private let office = #"{board: c, when: {days: [mon, tue, wed, thu, fri], from: "08:00", to: "18:00"}}"#

    @Test(arguments: [
        (#"{days: [mon], from: "08:00", to: "18:00"}"#, "2027-03-01T06:59:59Z", false),
        (#"{days: [mon], from: "08:00", to: "18:00"}"#, "2027-03-01T07:00:00Z", true),
        (#"{days: [mon], from: "08:00", to: "18:00"}"#, "2027-03-01T17:00:00Z", false),
        (#"{days: [mon], from: "08:00", to: "18:00"}"#, "2027-03-02T10:00:00Z", false),
        (#"{days: [mon], from: "08:00", to: "18:00"}"#, "2027-03-29T06:00:00Z", true),
        (#"{days: Friday, from: "22:00", to: "6:00"}"#, "2027-03-06T04:59:00Z", true),
        (#"{days: Friday, from: "22:00", to: "6:00"}"#, "2027-03-05T04:59:00Z", false),
        (#"{from: "02:30", to: "05:00"}"#, "2027-03-28T00:59:59Z", false),
        (#"{from: "02:30", to: "05:00"}"#, "2027-03-28T01:00:00Z", true),
        (#"{from: "22:00", to: "02:30"}"#, "2027-03-28T01:00:00Z", false),
        (#"{from: "22:00", to: "06:00"}"#, "2027-03-28T04:00:00Z", false),
        (#"{from: "22:00", to: "06:00"}"#, "2027-10-31T04:59:00Z", true),
        (#"{from: "02:30", to: "05:00"}"#, "2027-10-31T01:10:00Z", true),
        ("{dates: 2027-03-04}", "2027-03-03T23:00:00Z", true),
        ("{dates: 2027-03-04}", "2027-03-04T23:00:00Z", false),
        ("{dates: [2027-03-04..2027-03-08]}", "2027-03-08T22:59:00Z", true),
        ("{dates: [12-24..01-02]}", "2031-01-01T12:00:00Z", true),
        ("{dates: [12-24..01-02]}", "2031-01-03T12:00:00Z", false),
        (#"{dates: 12-31, from: "20:00", to: "02:00"}"#, "2028-01-01T00:30:00Z", true),
        ("{days: [mon], except: [2027-03-01]}", "2027-03-01T12:00:00Z", false),
        ("[{days: sat}, {days: mon}]", "2027-03-01T12:00:00Z", true),
    ])
    func anItemIsDueByTheWallsClocks(when: String, now: String, isDue: Bool) throws {
        #expect(try wall("{board: b, when: \(when)}", at: now).open("/kiosk/lobby").board == (isDue ? "b" : nil))
    }

    @Test func aScreenGoesDarkOnTimeFetchesNothingAndWakesWithItsData() throws {
        let test = try wall(office, at: "2027-03-05T16:59:00Z")
        let screen = try test.pair("Hall")
        test.wait(.seconds(59))
        #expect(try test.report(on: "Hall")["route"] == "/boards/c")
        test.wait(.seconds(1))
        #expect(screen.board == nil && screen.route == "/kiosk")
        #expect(try test.report(on: "Hall")["route"] == .null)

        let requests = test.web.requests.count
        test.wait(.seconds(62 * 3600 - 11))
        #expect(test.web.requests.count == requests)
        test.wait(.seconds(11))
        #expect(try screen.state("api", "data.value") == 7)
    }

    @Test func screensStayInStepAsItemsComeAndGo() throws {
        let test = try wall("{board: a, for: 7s}, {board: b, for: 11s}, \(office)", at: "2027-03-01T06:58:00Z")
        let first = test.open("/kiosk/lobby")
        var seen: [Set<String?>] = [[], []]
        for second in 0..<240 {
            let late = test.open("/kiosk/lobby")
            #expect(late.board == first.board)
            late.close()
            seen[second / 120].insert(first.board)
            test.wait(.seconds(1))
        }
        #expect(seen == [["a", "b"], ["a", "b", "c"]])
    }

    @Test func aClockThatIsSetAtNightIsNoticedWithinAMinute() throws {
        let test = try wall(office, at: "2027-03-01T00:00:00Z")
        let screen = test.open("/kiosk/lobby")
        test.clockJump.accept(test.clockJump.value + 9 * 3_600_000)
        test.wait(.seconds(60))
        #expect(screen.board == "c")
    }

    @Test func aTakeoverATouchAndShowWakeADarkScreenButPauseAndNextDoNot() throws {
        let test = try wall(office, at: "2027-03-06T12:00:00Z")
        let screen = try test.pair("Hall")
        for action: JSON in ["pause", "next"] { try test.tell("*", ["action": action]) }
        #expect(screen.board == nil)

        try screen.send("touch", to: "kiosk")
        #expect(screen.board == "c")
        test.wait(.seconds(60))
        #expect(screen.board == nil)

        try test.tell("Hall", ["show": "b"])
        test.wait(.seconds(3600))
        #expect(screen.board == "b")
        try test.tell("Hall", ["action": "resume"])

        test.push(["value": 500], to: "errors")
        test.wait(.seconds(1))
        #expect(screen.scenes.last?.kind == "takeover")
        #expect(try test.report(on: "Hall")["cover"] == "takeover")
    }

    @Test func aScreenThatWasLeftPausedStillKeepsItsHours() throws {
        let test = try wall(office, at: "2027-03-01T16:00:00Z")
        let screen = try test.pair("Hall")
        try test.tell("Hall", ["show": "b"])
        test.wait(.seconds(3600))
        #expect(screen.board == nil)
        test.wait(.seconds(14 * 3600))
        #expect(screen.board == "b")
    }

    @Test(arguments: [
        ("{days: [mon, funday]}", "3:39:", "funday"), ("{from: 8am}", "3:33:", "24-hour clock"),
        (#"{from: "08:00", to: "08:00"}"#, "3:46:", "the same as"), ("{}", "3:26:", "give \"days\""),
        ("{dates: 2027-02-30}", "3:34:", "no such day"), ("{dates: 24-12}", "3:34:", "month comes before"),
        ("{dates: 03/04/2027}", "3:34:", "such as 2027-03-04"), ("{days: []}", "3:33:", "needs a day"),
        ("{dates: 2027-03-04..2027-03-01}", "3:34:", "ends before"), ("weekdays", "3:26:", "when"),
    ])
    func aBadWhenIsAnErrorWithItsPlace(when: String, place: String, cause: String) {
        let found = faults(in: "boards: [{id: a}]\nplaylists:\n  tv: [{board: a, when:  \(when)}]")
        #expect(found.count == 1 && found[0].hasPrefix(place) && found[0].contains(cause), "\(found)")
    }
}
