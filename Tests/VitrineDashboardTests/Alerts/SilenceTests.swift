import Testing
import VitrineHTTP
import VitrineJSON

@testable import VitrineAlerts
@testable import VitrineScreens

@Suite struct SilenceTests {
    static let widget = Pager.number + ", takeover: true"

    @Test func itHoldsBackNotifiersAndTakeoversAndWhatIsStillWrongIsSentAfterwards() throws {
        let pager = try Pager(Self.widget, "id: brief, type: number, critical: 1, notify: true")
        #expect(try pager.silence(["widgets": ["a", "b*"], "for": "1h"])["covers"] == ["a", "brief"])
        pager.push(120)
        pager.push(1, to: "brief", thenWait: 60)
        pager.push(0, to: "brief", thenWait: 60)
        try pager.restart()
        #expect(pager.hook.isEmpty && pager.test.app.takeovers.alerts.value.isEmpty)
        #expect(pager.open.map(\.isSilenced) == [true])
        #expect(
            pager.test.wall.widget("a")?.report["health"] == [
                "level": "critical", "stale": false, "error": nil, "silenced": true,
            ])
        pager.wait(3480)
        #expect(pager.story == ["raised A"] && pager.attempts == [3600] && pager.hook[0]["silenced"] == false)
        #expect(
            pager.test.wall.widget("a")?.report["health"] == [
                "level": "critical", "stale": false, "error": nil, "takeover": "active",
            ])
    }

    @Test func whoeverWasToldHearsOfTheEndInASilenceToo() throws {
        let pager = try Pager(Self.widget + ", remind: 1m")
        pager.push(120)
        try pager.silence(["widgets": "*", "for": "1h"])
        #expect(pager.test.app.takeovers.alerts.value.isEmpty)
        pager.wait(600)
        pager.push(1, thenWait: 7200)
        #expect(pager.states == ["raised", "resolved"])
    }

    @Test func oneThatIsRecoveringAsItsSilenceEndsWakesNobody() throws {
        let pager = try Pager(Pager.number + ", notify: true")
        try pager.silence(["widgets": "a", "for": "10s"])
        pager.push(120, thenWait: 9)
        pager.push(1, thenWait: 60)
        #expect(pager.hook.isEmpty && pager.open.isEmpty)
    }

    @Test func aSilenceOfOneRowLeavesTheOthersAndCanBeEnded() throws {
        let pager = try Pager("id: a, type: status, notify: true")
        let made = try pager.silence(["widgets": ["a"], "rows": ["db"], "for": "1h"])
        pager.report(down: ["web", "db"], thenWait: 5)
        #expect(pager.story == ["raised A: web"])
        try pager.test.result(of: pager.test.app.alerting.silences.end(made["id"]?.string ?? ""))
        #expect(pager.story == ["raised A: web", "raised A: db"])
    }

    /// The first is an ordinary night; in the second the clocks go forward, and in the third back.
    @Test(arguments: [
        ("2026-03-21T21:00Z", "2026-03-22T05:00Z"), ("2026-03-28T21:00Z", "2026-03-29T04:00Z"),
        ("2026-10-24T20:00Z", "2026-10-25T05:00Z"),
    ])
    func aWindowRunsAcrossMidnightByTheWallsClocks(start: String, end: String) throws {
        let window = "{days: sat, from: '22:00', to: '06:00', reason: Backups}"
        let pager = try Pager(
            Self.widget, settings: "timezone: Europe/Berlin, alerts: {notify: hook, maintenance: [\(window)]}",
            now: time(start) - 1000)
        let isSilenced = { pager.test.wall.widget("a")?.state.isSilenced == true }
        #expect(!isSilenced())
        pager.wait(1)
        pager.push(120, thenWait: (time(end) - time(start)) / 1000 - 1)
        #expect(isSilenced() && pager.hook.isEmpty)
        pager.wait(1)
        #expect(pager.states == ["raised"])
        pager.wait(18 * 3600)
        #expect(!isSilenced())
    }

    @Test(
        arguments: [
            (["for": "1h"], "widgets must list"), (["widgets": ["a b"], "for": "1h"], "widgets must list"),
            (["widgets": [], "for": "1h"], "1 to 100"), (["widgets": "a"], "for must be"),
            (["widgets": "a", "for": 60], "for must be"), (["widgets": "a", "for": "9999d"], "at most a year"),
            (["widgets": "a", "for": "1h", "row": "x"], #"did you mean "rows"?"#),
            (["widgets": "a", "for": "1h", "reason": 5], "reason must be text"), ([], "is an object"),
        ] as [(JSON, String)])
    func aWrongOrderIsRefusedWithItsCause(order: JSON, cause: String) throws {
        let error = try #require(throws: HTTPError.self) { try Silence(order, by: "ada", now: 0) }
        #expect("\(error)".contains(cause))
    }

    @Test(arguments: [
        ("{from: '25:00'}", "24-hour clock"), ("{days: [mo]}", "mon"), ("{reason: x}", "give \"days\""),
        ("{from: '02:00', to: '02:00'}", "the same as"), ("{days: sun, widgets: b}", "unknown widget"),
    ])
    func aWrongWindowGetsOneClearError(window: String, advice: String) {
        let found = problems(in: "{alerts: {maintenance: [\(window)]}, boards: [{id: m, widgets: [{\(Self.widget)}]}]}")
        #expect(found.count == 1 && found[0].contains(advice), "\(found)")
    }

    @Test func anAdminAcknowledgesAndSilencesInTheTabAndAViewerOnlyLooks() throws {
        let pager = try Pager("id: a, type: status, notify: true")
        pager.report(down: ["web", "db"])
        let (admin, viewer) = (try pager.test.openAsAdmin("/alerts"), pager.test.open("/alerts"))
        pager.wait(1)
        #expect(try viewer.scene("alertList").inputs.isEmpty)
        let ids = try viewer.output("open", of: "alertList").each("id")
        try admin.send("acknowledge", ids[0], to: "alertList")
        try admin.send("silence", ids[1], to: "alertList")
        #expect(try ["widget", "row"].map { try admin.output($0, of: "silenceForm") } == ["a", "web"])
        try admin.send("submit", ["widgets": ["a"]], to: "silenceForm")
        #expect(try admin.output("alertMessage", of: "silenceForm").string?.contains("for must be") == true)
        try admin.send(
            "submit", ["widgets": ["a"], "rows": ["web"], "for": "2h", "reason": "Moving"], to: "silenceForm")
        pager.wait(1)
        let open = try viewer.output("open", of: "alertList")
        #expect([open.each("acknowledgedBy"), open.each("silenceReason")] == [["admin", nil], [nil, "Moving"]])
        #expect(try admin.output("silences", of: "alertList").each("author") == ["admin"])
        #expect(throws: (any Error).self) { try viewer.output("silences", of: "alertList") }
        pager.report(down: [], thenWait: 5)
        #expect(try viewer.output("past", of: "alertList").each("cause") == ["It was down.", "It was down."])
    }
}
