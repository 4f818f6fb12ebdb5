import Testing
import VitrineJSON
import VitrineRx
import VitrineSources

@testable import VitrineAlerts
@testable import VitrineScreens

@Suite struct RaisingTests {
    static let number = Pager.number + ", notify: hook"
    static let status = "id: a, type: status, notify: hook"

    @Test func anAlertIsPendingThenRaisedAcknowledgedAndResolvedUnderOneID() throws {
        let pager = try Pager(Self.number + ", for: 1m, title: Errors")
        pager.push(120, thenWait: 59)
        #expect(pager.hook.isEmpty && pager.open.isEmpty)
        pager.push(130, thenWait: 1)
        let first = try #require(pager.hook.first)
        #expect(
            ["widget", "title", "state", "level", "value", "since", "url"].map { first[$0] } == [
                "a", "Errors", "raised", "critical", 130, .integer(TestWall.startTime),
                "http://127.0.0.1:8080/boards/main",
            ])
        try pager.acknowledge()
        pager.push(1, thenWait: 2)
        #expect(pager.states == ["raised", "acknowledged", "resolved"])
        #expect(Set(pager.hook.map { $0["id"] }).count == 1 && Set(pager.hook.map { $0["delivery"] }).count == 3)
        #expect(
            [pager.hook[2]["acknowledgedBy"], pager.hook[2]["ended"]] == ["ada", .integer(TestWall.startTime + 60_000)])
    }

    @Test func eachRowHasItsOwnAlertAndItsOwnWait() throws {
        let pager = try Pager(Self.status + ", for: 30s")
        pager.report(down: ["web"], thenWait: 20)
        pager.report(down: ["web", "db"], thenWait: 29)
        #expect(pager.story == ["raised A: web"])
        try pager.acknowledge()
        pager.report(down: ["db"], thenWait: 5)
        #expect(pager.story == ["raised A: web", "acknowledged A: web", "raised A: db", "resolved A: web"])
    }

    @Test func aTakeoverCountsItsWaitForTheWholeWidget() throws {
        let pager = try Pager(Self.status + ", for: 30s, takeover: true")
        pager.report(down: ["web"], thenWait: 20)
        pager.report(down: ["db"], thenWait: 10)
        #expect(pager.story == ["raised A: db"])
        pager.report(down: ["web"])
        for _ in 0..<40 {
            pager.wait(1)
            #expect(pager.test.app.takeovers.alerts.value.count == 1)
        }
    }

    @Test func reloadsRestartsAndANewTitleNeitherRepeatNorResolve() throws {
        let pager = try Pager(Self.number)
        pager.push(120, thenWait: 5)
        try pager.configure([Self.number + ", title: Faults, size: 2x1"])
        pager.wait(60)
        try pager.restart(after: .seconds(3600))
        pager.wait(600)
        #expect(pager.states == ["raised"])
        #expect(pager.open.map(\.fault.title) == ["Faults"])
    }

    @Test(
        arguments: [
            ("id: b, type: number", "removed"), (Pager.number, "turned off"),
        ], [false, true])
    func anAlertThatLosesItsWidgetEndsAndSaysWhy(change: (widget: String, why: String), whileDown: Bool) throws {
        let pager = try Pager(Self.number)
        pager.push(120)
        if whileDown {
            pager.test.yaml = pager.test.yaml.replacing(Self.number, with: change.widget)
            try pager.restart()
        } else {
            try pager.configure([change.widget])
        }
        pager.wait(1)
        #expect(pager.states == ["raised", "resolved"])
        #expect(pager.hook.last?["detail"]?.string?.contains(change.why) == true)
    }

    @Test(arguments: [["value": "unavailable"], ["value": nil]] as [JSON])
    func aMissingValueResolvesNothing(nothing: JSON) throws {
        let pager = try Pager(Self.number)
        pager.push(120)
        try pager.acknowledge()
        pager.push(nothing, thenWait: 3600)
        #expect(pager.states == ["raised", "acknowledged"])
    }

    @Test func aSeriesThatVanishesStaysOpenUntilSomeoneAcknowledgesThat() throws {
        let pager = try Pager()
        pager.test.web.answer(with: [("x", 1), ("y", 150)])
        try pager.configure([
            Self.number + ", source: {type: prometheus, url: 'http://test', query: q, legend: '{{host}}'}"
        ])
        try pager.acknowledge()
        pager.test.web.answer(with: [("x", 1)])
        pager.wait(600)
        #expect(pager.story == ["raised A: y", "acknowledged A: y"])
        try pager.acknowledge()
        #expect(pager.hook.last?["detail"] == "It is gone, and ada has acknowledged that.")
    }

    @Test func aSeriesThatFailsAgainAfterItWasAcknowledgedAndVanishedIsNews() throws {
        let pager = try Pager()
        pager.test.web.answer(with: [("x", 1), ("y", 150)])
        try pager.configure([
            Self.number
                + ", takeover: true, source: {type: prometheus, url: 'http://test', query: q, legend: '{{host}}'}"
        ])
        try pager.acknowledge()
        pager.test.web.answer(with: [("x", 1)])
        pager.wait(60)
        #expect(pager.test.wall.widget("a")?.state.takeover == nil)
        pager.test.web.answer(with: [("x", 1), ("y", 150)])
        pager.wait(60)
        #expect(
            pager.states == ["raised", "acknowledged", "raised"]
                && pager.test.wall.widget("a")?.state.takeover == .active)
    }

    @Test func aWarningDoesNotCountTowardsTheWaitOfSomethingCritical() throws {
        let pager = try Pager(Self.number + ", warning: '> 50', notify-on: warning, for: 10s")
        pager.push(60, thenWait: 9)
        pager.push(120, thenWait: 9)
        #expect(pager.hook.isEmpty)
        pager.push(60)
        #expect(pager.hook.map { $0["level"] } == ["warning"])
    }

    @Test func rowsOfOneNameEachCountAndAColumnsTitleIsNotPartOfAnAlert() throws {
        let table = "id: t, type: table, notify: hook, columns: [host, {value: load, critical: 5, title: Load}]"
        let pager = try Pager("id: a, type: list, critical: 5, notify: hook", table)
        for count in 1...2 {
            pager.push(["items": .array(Array(repeating: ["label": "Disk", "value": 9], count: count))])
        }
        pager.push(["rows": [["host": "x", "load": 9]]], to: "t")
        try pager.configure(["id: a, type: list, critical: 5, notify: hook", table.replacing("Load", with: "CPU")])
        pager.wait(60)
        #expect(pager.story == ["raised A: Disk", "raised A: Disk", "raised T: x · Load"])
    }

    @Test func aJobThatStopsIsAnAlertAndItsBadValueIsNewsOnce() throws {
        let pager = try Pager(Self.number + ", stale-after: 1m")
        pager.push(1, thenWait: 61)
        for _ in 0..<3 { pager.push(120, thenWait: 90) }
        #expect(pager.hook.map { $0["reason"] } == ["stale", "critical"])
        #expect(Set(pager.hook.map { $0["id"] }).count == 1)
    }

    @Test func aWarningNotifiesOnlyIfAskedAndWorseningUndoesItsAcknowledgement() throws {
        let keys = ", warning: '> 50', takeover: true"
        let pager = try Pager(Self.number + keys + ", notify-on: warning", "id: b, type: number, notify: hook" + keys)
        for id in ["a", "b"] { pager.push(60, to: id, thenWait: 5) }
        #expect(pager.test.app.takeovers.alerts.value.isEmpty)
        try pager.acknowledge()
        pager.push(120, thenWait: 5)
        #expect(pager.test.app.takeovers.alerts.value.count == 1)
        pager.push(60, thenWait: 5)
        #expect(pager.test.app.takeovers.alerts.value.isEmpty && pager.open.count == 1)
        pager.push(120, thenWait: 5)
        #expect(pager.hook.map { $0["change"] } == ["raised", "acknowledged", "worsened", "eased", "worsened"])
        #expect(pager.hook.map { $0["level"] } == ["warning", "warning", "critical", "warning", "critical"])
        for step in 0..<40 { pager.push(step.isMultiple(of: 2) ? 60 : 120, thenWait: 5) }
        #expect(pager.hook.count == 5)
    }

    @Test(arguments: [3, 30, 120, 280])
    func flappingMakesFewMessages(seconds: Int) throws {
        let pager = try Pager(Self.number)
        for step in 0..<60 { pager.push(step.isMultiple(of: 2) ? 120 : 1, thenWait: seconds) }
        pager.wait(300)
        #expect(pager.hook.count <= 6 && pager.states.last == "resolved")
    }

    @Test func remindersGoOnThroughARestartUntilSomeoneAcknowledges() throws {
        let pager = try Pager(
            Self.number, "id: b, type: number, critical: 1, notify: hook, remind: never",
            settings: "alerts: {remind: 1h}")
        for id in ["a", "b"] { pager.push(120, to: id) }
        pager.wait(5400)
        try pager.restart()
        pager.wait(1800)
        try pager.acknowledge()
        pager.wait(36_000)
        #expect(pager.attempts == [0, 0, 3600, 7200, 7200])
        #expect(pager.hook.map { $0["change"] } == ["raised", "raised", "reminded", "reminded", "acknowledged"])
    }

    @Test func theDefaultListServesThoseThatNameNoneAndANewNotifierIsTold() throws {
        let widgets = ["takeover: true", "notify: true", "notify: []", "takeover: true, notify: false", "decimals: 0"]
            .enumerated().map { "id: w\($0), type: number, critical: 1, \($1)" }
        let pager = try Pager()
        try pager.configure(widgets)
        for number in widgets.indices { pager.push(5, to: "w\(number)") }
        #expect(pager.hook.map { $0["widget"] } == ["w0", "w1"] && pager.open.count == 4)
        try pager.configure(widgets, settings: "alerts: {notify: [hook, phone]}")
        pager.wait(10)
        #expect(pager.hook.count == 2 && pager.phone.map { $0["title"] } == ["Vitrine: 2 critical"])
    }

    @Test(arguments: [(120, 1), (1, 120)])
    func anOlderReadingThatARestartBringsBackUndoesNothing(present: Int, older: Int) throws {
        let pager = try Pager()
        pager.test.web.replies["http://test/"] = 120
        try pager.configure([Self.number + ", source: {type: http, url: 'http://test/', every: 1m}"])
        pager.test.web.replies["http://test/"] = .integer(present)
        pager.wait(70)
        let told = pager.states
        try pager.restart { test in
            test.web.delay = .seconds(8)
        }
        pager.test.sources["a#1"]?.restore(Reading(value: .integer(older), time: TestWall.startTime - 1000))
        pager.wait(120)
        #expect(pager.states == told)
    }

    @Test func aTakeoverCoversOnlyItsPlaylists() throws {
        let pager = try Pager(
            Pager.number + ", takeover: [office]", settings: "playlists: {office: [main], lobby: [main]}")
        let (office, lobby) = (try pager.test.pair("One", playlist: "office"), try pager.test.pair("Two"))
        pager.push(120)
        let covered = { [office, lobby].map { $0.kinds.contains("takeover") } }
        #expect(covered() == [true, false])
        #expect(try ["One", "Two"].map { try pager.test.report(on: $0)["cover"] } == ["takeover", .some(.null)])
        #expect(
            pager.test.open("/kiosk/office").kinds.contains("takeover")
                && !pager.test.open("/kiosk/all").kinds.contains("takeover"))
        try pager.test.tell("Two", ["playlist": "office"])
        #expect(covered() == [true, true])
    }

    @Test(
        arguments: [
            (["since": 1000], "raised", "raised"),
            (["since": 1000, "acknowledgedRows": ["web"]], "raised", "acknowledged"),
        ] as [(JSON, String, String)])
    func aTakeoverOfFormatOneBecomesAlerts(record: JSON, db: String, web: String) throws {
        let pager = try Pager("id: a, type: status", settings: "title: Wall")
        pager.report(down: ["web", "db"])
        try pager.test.result(of: pager.test.store.setRecord(record, for: "a", in: "takeovers"))
        pager.test.yaml = pager.test.yaml.replacing("type: status", with: "type: status, takeover: true, for: 1h")
        try pager.restart()
        #expect(pager.open.map(\.state.rawValue) == [db, web] && pager.open.map(\.since) == [1000, 1000])
        #expect(pager.test.app.takeovers.alerts.value.map(\.since) == [1000])
        #expect(pager.test.store.records(in: "takeovers").isEmpty)
    }

    @Test(arguments: [
        ("notify: hok", #"unknown notifier "hok"; did you mean "hook"?"#), ("takeover: [lobby]", "unknown playlist"),
        ("notify: true", "needs a list in alerts.notify"), ("for: 1m", "needs \"notify\" or takeover"),
        ("notify: hook, remind: 5", "\"never\" or a duration"), ("notify: hook, notify-on: ok", "critical, warning"),
    ])
    func aWrongKeyGetsOneClearError(keys: String, advice: String) {
        let found = problems(
            in: "{notifiers: {\(Pager.notifiers)}, boards: [{id: m, widgets: [{\(Pager.number), \(keys)}]}]}")
        #expect(found.count == 1 && found[0].contains(advice), "\(found)")
    }
}
