import Testing
import VitrineData
import VitrineFlow
import VitrineJSON
import VitrineTesting

@testable import VitrineDashboard

@Suite struct TakeoverTests {
    let test: TestWall
    let screen: HeadlessClient

    init() throws {
        test = try .forKiosks()
        screen = try test.pair("One")
    }

    var isTakenOver: Bool { screen.kinds.contains("takeover") }

    @Test func itNamesTheWidgetAndThePlaylistCarriesOnBeneath() throws {
        test.wait(.seconds(20))
        test.push(["value": 120], to: "errors")
        #expect(try screen.output("text", of: "takeover") == "Errors is critical: 120, since 2025-06-15T15:07:00Z")
        #expect(test.wall.widget("errors")?.report["health"]?["takeover"] == "active")
        try screen.back()
        test.wait(.seconds(20))
        #expect(isTakenOver)
        test.push(["value": 1], to: "errors")
        test.wait(Alarm.calm)
        #expect(screen.kinds == ["kiosk", "board", "number"])
        #expect(screen.board == "c")
        #expect(test.wall.widget("errors")?.report["health"]?["takeover"] == nil)
    }

    @Test func aDelayIgnoresWhatPassesSooner() throws {
        for value in [2, 0, 2] {
            test.push(["value": .integer(value)], to: "slow")
            test.wait(.seconds(29))
            #expect(!isTakenOver)
        }
        test.wait(.seconds(1))
        #expect(try screen.output("alerts", of: "takeover").each("since") == [.integer(TestWall.startTime + 58_000)])
    }

    @Test func goingStaleTakesOverToo() throws {
        test.push(["value": 0], to: "slow")
        test.wait(.seconds(3630))
        #expect(try screen.output("alerts", of: "takeover").each("reason") == ["stale"])
    }

    @Test func aReadingThatWentStaleWhileTheServerWasDownWaitsForItsSource() throws {
        test.web.delay = .seconds(5)
        try test.configure(
            """
            sources: {api: {type: http, url: "http://test/"}}
            boards: [{id: a, widgets: [{id: figure, type: number, source: api, takeover: true}]}]
            """)
        test.wall.services.sources.restore(Reading(value: 7, time: TestWall.startTime - 86_400_000), for: "api")
        #expect(test.wall.widget("figure")?.state.isStale == true)
        for _ in 0..<20 {
            test.wait(.seconds(1))
            #expect(!isTakenOver)
        }
    }

    @Test func severalStackIntoOneWhichALateScreenAndABrowserShowToo() throws {
        test.push(["value": 2], to: "slow")
        test.wait(.seconds(30))
        test.push(["value": 120], to: "errors")
        #expect(screen.kinds.count { $0 == "takeover" } == 1)
        #expect(try test.open("/kiosk/c").output("alerts", of: "takeover").each("id") == ["slow", "errors"])
        let browser = test.open("/boards/c")
        #expect(try browser.scene("takeoverBanner").inputs.isEmpty)
        #expect(!browser.kinds.contains("takeover"))
        #expect(test.open("/kiosk").kinds == ["pairing"])
    }

    @Test(arguments: [1, 10, 45])
    func aFlappingValueDoesNotStrobe(seconds: Int) {
        var changes = 0
        for step in 0..<20 {
            let before = isTakenOver
            test.push(["value": step.isMultiple(of: 2) ? 120 : 1], to: "errors")
            test.wait(.seconds(seconds))
            if isTakenOver != before { changes += 1 }
        }
        #expect(changes <= 3)
        test.wait(Alarm.calmAfterRelapse)
        #expect(!isTakenOver)
    }

    @Test func anAcknowledgementLastsUntilItRecoversAndFailsAgain() throws {
        test.push(["value": 120], to: "errors")
        let admin = try test.openAsAdmin("/")
        try admin.send("acknowledge", "errors", to: "takeoverBanner")
        test.push(["value": 130], to: "errors")
        #expect(!isTakenOver && !admin.kinds.contains("takeoverBanner"))
        #expect(test.wall.widget("errors")?.report["health"]?["takeover"] == "acknowledged")

        let restarted = Takeovers(wall: test.wall, store: test.store)
        test.wait(.seconds(1))
        #expect(restarted.alerts.value.isEmpty)

        test.push(["value": 1], to: "errors")
        test.wait(Alarm.calm)
        test.push(["value": 120], to: "errors")
        #expect(isTakenOver)
    }

    @Test func aMessageWaitsBehindItAndAPausedScreenStaysPaused() throws {
        try test.tell("One", ["show": "/boards/c"])
        test.push(["value": 120], to: "errors")
        try test.tell("One", ["message": "Hello"])
        #expect(screen.kinds.suffix(2) == ["number", "takeover"])
        test.push(["value": 1], to: "errors")
        test.wait(Alarm.calm)
        #expect(screen.kinds.suffix(2) == ["number", "message"])
        #expect(screen.board == "c")
    }

    @Test func revokingDuringOneLeavesOnlyTheCode() throws {
        test.push(["value": 120], to: "errors")
        try test.result(of: test.app.displays.revoke("*"))
        #expect(screen.kinds == ["pairing"])
    }

    @Test func itEndsWhenAReloadTakesTheWidgetAway() throws {
        test.push(["value": 120], to: "errors")
        try test.configure("boards: [{id: a}]")
        #expect(!isTakenOver)
    }
}

extension TestWall {
    func openAsAdmin(_ route: Route) throws -> HeadlessClient {
        let client = open("/login")
        try client.send("submit", ["username": "admin", "password": .string(Self.adminToken)], to: "login")
        wait(.zero)
        try client.navigate(to: route)
        return client
    }
}
