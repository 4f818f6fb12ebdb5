import Testing
import VitrineFlow
import VitrineJSON
import VitrineSources
import VitrineSupport
import VitrineTesting

@testable import VitrineAlerts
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
        test.wait(AlertPolicy.calms[0])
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
        test.sources["api"]?.restore(Reading(value: 7, time: TestWall.startTime - 86_400_000))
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
        test.wait(AlertPolicy.calms[1])
        #expect(!isTakenOver)
    }

    @Test func anAcknowledgementLastsUntilItRecoversAndFailsAgain() throws {
        test.push(["value": 120], to: "errors")
        let admin = try test.openAsAdmin("/")
        try admin.send("acknowledge", "errors", to: "takeoverBanner")
        test.push(["value": 130], to: "errors")
        #expect(!isTakenOver && !admin.kinds.contains("takeoverBanner"))
        #expect(test.wall.widget("errors")?.report["health"]?["takeover"] == "acknowledged")

        let restarted = try test.restarted()
        restarted.wait(.seconds(1))
        #expect(restarted.app.takeovers.alerts.value.isEmpty)
        #expect(restarted.wall.widget("errors")?.state.takeover == .acknowledged)

        test.push(["value": 1], to: "errors")
        test.wait(AlertPolicy.calms[0])
        test.push(["value": 120], to: "errors")
        #expect(isTakenOver)
    }

    /// Puts one widget on the wall, whose source is stale after 20 s.
    func watch(_ widget: String, reading reply: JSON?) throws {
        test.web.replies["http://test/"] = reply
        try test.configure(
            """
            sources: {api: {type: http, url: "http://test/", every: 5s}}
            boards: [{id: a, widgets: [{id: w, source: api, takeover: true, \(widget)}]}]
            """)
    }

    @Test(
        arguments: [
            ("type: number", ["value": 9], ["value": nil]),
            ("type: chart", ["points": [[1, 9]]], ["points": [[1, 9], [2, nil]]]),
        ] as [(String, JSON, JSON)])
    func aFigureThatVanishesHasNotRecovered(type: String, high: JSON, gone: JSON) throws {
        try watch("\(type), critical: '> 5'", reading: high)
        test.web.replies["http://test/"] = gone
        for _ in 0..<30 {
            test.wait(.seconds(1))
            #expect(isTakenOver)
        }
        #expect(try screen.output("alerts", of: "takeover").each("reason") == ["missing"])
    }

    @Test func aListThatEmptiesHasRecovered() throws {
        try watch("type: list, critical: '> 5'", reading: [["name": "disk", "value": 9]])
        #expect(isTakenOver)
        test.web.replies["http://test/"] = []
        test.wait(.seconds(60))
        #expect(!isTakenOver)
    }

    @Test func aSourceThatHasNeverAnsweredTakesOverWhenItsValueWouldBeStale() throws {
        try watch("type: list", reading: .none)
        test.wait(.seconds(19))
        #expect(!isTakenOver)
        test.wait(.seconds(1))
        let alert = try screen.output("alerts", of: "takeover")[0]
        #expect(alert?["reason"] == "missing")
        #expect(alert?["detail"]?.string?.contains("connection refused") == true)
    }

    @Test func anAcknowledgementCoversOnlyTheChecksThatWereDown() throws {
        try test.configure("boards: [{id: a, widgets: [{id: w, type: status, takeover: true, for: 10s}]}]")
        func report(down names: String..., for time: Duration) {
            let checks = ["web", "db"].map {
                ["name": .string($0), "up": .bool(!names.contains($0)), "detail": "Gone"] as JSON
            }
            test.push(["checks": .array(checks)], to: "w")
            test.wait(time)
        }
        report(down: "web", for: .seconds(10))
        #expect(try screen.output("alerts", of: "takeover").each("detail") == ["Gone"])
        try test.result(of: try #require(test.app.alerting.acknowledge(widget: "w", by: "ada")))
        report(down: "web", "db", for: .seconds(9))
        report(down: "web", for: .seconds(60))
        #expect(!isTakenOver)

        report(down: "web", "db", for: .seconds(10))
        #expect(try screen.output("alerts", of: "takeover").each("value") == ["web, db"])
        try test.result(of: try #require(test.app.alerting.acknowledge(widget: "w", by: "ada")))
        report(down: "web", "db", for: .seconds(60))
        #expect(!isTakenOver)
    }

    @Test func aMessageWaitsBehindItAndAPausedScreenStaysPaused() throws {
        try test.tell("One", ["show": "/boards/c"])
        test.push(["value": 120], to: "errors")
        try test.tell("One", ["message": "Hello"])
        #expect(screen.kinds.suffix(2) == ["number", "takeover"])
        #expect(try test.report(on: "One")["cover"] == "takeover")
        test.push(["value": 1], to: "errors")
        test.wait(AlertPolicy.calms[0])
        #expect(screen.kinds.suffix(2) == ["number", "message"])
        #expect(try test.report(on: "One")["cover"] == "message")
        #expect(screen.board == "c")
        test.wait(.seconds(60))
        #expect(try test.report(on: "One")["cover"] == .some(.null))
    }

    @Test func revokingDuringOneLeavesOnlyTheCode() throws {
        test.push(["value": 120], to: "errors")
        try test.result(of: test.app.displays.revoke("*", by: test.caller().author))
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
