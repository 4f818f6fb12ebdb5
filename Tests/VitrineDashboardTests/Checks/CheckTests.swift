import Testing
import VitrineJSON
import VitrineSources
import VitrineTesting

@testable import VitrineAlerts
@testable import VitrineScreens

@Suite struct CheckTests {
    static func check(_ name: String, _ keys: String = "every: 30s") -> String {
        "{name: \(name), type: check, url: 'http://\(name)/', \(keys)}"
    }

    func pager(_ checks: [String], up: [String], keys: String = "notify: true") throws -> Pager {
        let pager = try Pager()
        for name in up { pager.test.web.replies["http://\(name)/"] = 1 }
        try pager.configure(["id: a, type: status, \(keys), checks: [\(checks.joined(separator: ", "))]"])
        return pager
    }

    func set(_ names: String..., up isUp: Bool, on pager: Pager) {
        for name in names { pager.test.web.replies["http://\(name)/"] = isUp ? 1 : .none }
    }

    @Test func retriesHideABlipAndNotAnOutage() throws {
        let pager = try pager([Self.check("web", "every: 30s, retries: 3, retry-every: 20s")], up: ["web"])
        set("web", up: false, on: pager)
        pager.wait(75)
        set("web", up: true, on: pager)
        pager.wait(20)
        #expect(pager.hook.isEmpty && pager.test.wall.widget("a")?.state.health.level == .ok)
        set("web", up: false, on: pager)
        pager.wait(100)
        #expect(pager.story == ["raised A: web"] && pager.hook[0]["reason"] == "critical")
        let tried = pager.test.web.requests.count
        pager.wait(300)
        #expect(pager.test.web.requests.count == tried + 10)
    }

    /// Whichever is checked first, and whether a failure comes at once or by a timeout.
    @Test(arguments: [("every: 7s", "every: 60s"), ("every: 60s", "every: 7s")], [0, 5])
    func whatIsBehindARouterRaisesNothingWithIt(paces: (router: String, nas: String), delay: Int) throws {
        let checks = [
            Self.check("router", paces.router), Self.check("nas", paces.nas + ", depends-on: router"),
            Self.check("app", "every: 11s, depends-on: nas"),
        ]
        let pager = try pager(checks, up: ["router", "nas", "app"])
        pager.test.web.delay = .seconds(delay)
        pager.wait(3)
        set("router", "nas", "app", up: false, on: pager)
        pager.wait(200)
        let viewer = pager.test.open()
        #expect(try viewer.state("a", "data.checks").each("level") == ["critical", "unknown", "unknown"])
        #expect(try viewer.state("a", "data.checks.1.detail") == "Not known while router is down.")
        set("router", "nas", "app", up: true, on: pager)
        pager.wait(200)
        #expect(pager.story == ["raised A: router", "resolved A: router"])
        set("nas", "app", up: false, on: pager)
        pager.wait(90)
        #expect(pager.story.dropFirst(2) == ["raised A: nas"])
    }

    @Test func oneThatStaysDownAfterItsRouterIsBackIsRaisedThen() throws {
        let pager = try pager([Self.check("router"), Self.check("nas", "every: 1h, depends-on: router")], up: [])
        pager.wait(100)
        set("router", up: true, on: pager)
        pager.wait(40)
        #expect(Set(pager.story) == ["raised A: router", "resolved A: router", "raised A: nas"])
    }

    @Test(arguments: [(40, false), (90, true)])
    func oneThatStartsAfterItsRouterHasItsRetriesAgain(seconds: Int, isRaised: Bool) throws {
        let nas = Self.check("nas", "every: 1h, retries: 3, retry-every: 20s, depends-on: router")
        let pager = try pager([Self.check("router", "every: 5s"), nas], up: [])
        pager.wait(100)
        set("router", up: true, on: pager)
        pager.wait(seconds)
        set("nas", up: true, on: pager)
        pager.wait(60)
        #expect(pager.story.contains("raised A: nas") == isRaised)
    }

    @Test func aCheckThatNeverAnswersIsAnAlertButCoversNoKiosk() throws {
        let checks = [Self.check("web"), "{name: api, type: http, url: 'http://api/', every: 30s}"]
        let pager = try pager(checks, up: ["web"], keys: "takeover: true")
        pager.wait(69)
        #expect(pager.hook.isEmpty)
        pager.wait(2)
        #expect(pager.hook.map { [$0["row"], $0["reason"]] } == [["api", "missing"]])
        #expect(pager.test.app.takeovers.alerts.value.isEmpty)
    }

    @Test func aJobBehindARouterGetsAPeriodToCallOnceThatIsBack() throws {
        let job = "{name: job, type: heartbeat, token: long-secret, every: 2m, depends-on: router}"
        let pager = try pager([Self.check("router"), job], up: [])
        pager.wait(590)
        set("router", up: true, on: pager)
        pager.wait(170)
        #expect(pager.story == ["raised A: router", "resolved A: router"])
        pager.wait(200)
        #expect(pager.story.last == "raised A: job")
    }

    @Test func aRowThatIsShownOnlyWhileItFailsGetsNoFalseUptimeAndItsOutageEnds() throws {
        let (pager, names) = (try Pager("id: a, type: status"), (0..<600).map { "c\($0)" })
        for down in [[], ["c550"], []] { pager.report(down: down, among: names, thenWait: 1) }
        let screen = pager.test.open("/boards/main/a?row=c550")
        #expect(try screen.output("uptimes", of: "checkDetail") == [nil, nil, nil])
        #expect(try screen.output("outages", of: "checkDetail").each("end") == [.integer(TestWall.startTime + 2000)])
        #expect(pager.test.wall.widget("a")?.summary(ofRow: "c550")?.text == "up")
    }

    @Test func aCheckThatIsRemovedHasNotRecovered() throws {
        let pager = try pager([Self.check("web"), Self.check("db")], up: ["web"])
        try pager.configure(["id: a, type: status, notify: true, checks: [\(Self.check("web"))]"])
        pager.wait(5)
        #expect(pager.hook.last?["detail"] == "Its check was removed from the widget.")
    }

    @Test func aHeartbeatIsDownWhenLateButNotForACallThatARestartMayHaveCost() throws {
        let pager = try pager(["{name: job, type: heartbeat, token: long-secret, every: 2m}"], up: [])
        func call(_ fault: String? = nil) throws {
            let (heartbeats, key) = (Heartbeats(store: pager.test.store), Heartbeats.key(for: "long-secret"))
            try pager.test.result(of: heartbeats.record(callOf: key, at: pager.test.clock.now(), fault: fault))
        }
        let level = { pager.test.wall.widget("a")?.state.health.level }
        #expect(level() == .unknown)
        try call()
        pager.wait(180)
        #expect(level() == .ok)
        try pager.restart(after: .seconds(600))
        pager.wait(170)
        #expect(level() == .unknown && pager.hook.isEmpty)
        pager.wait(70)
        #expect(pager.hook.map { $0["detail"] } == ["No call has come within 3m."])
        try pager.restart()
        #expect(level() == .critical)
        try call()
        pager.wait(5)
        try call("Disk full")
        #expect(pager.states == ["raised", "resolved", "raised"] && pager.hook.last?["detail"] == "Disk full")
    }

    @Test func aRowsScreenCountsTimeWithoutDataAsNeitherUpNorDown() throws {
        let pager = try pager([Self.check("web", "every: 60s")], up: ["web"], keys: "history: true")
        pager.wait(29 * 60 + 30)
        set("web", up: false, on: pager)
        pager.wait(600)
        pager.test.web.hindered = ["http://web/"]
        pager.wait(3600)
        pager.test.web.hindered = []
        set("web", up: true, on: pager)
        pager.wait(10)
        let screen = pager.test.open("/boards/main/a?row=web")
        let percents = try screen.output("uptimes", of: "checkDetail").each("percent").map {
            Int(($0.double ?? 0) * 100)
        }
        // 31 of its 41 samples.
        #expect(percents == [7560, 7560, 7560])
        let outage = try #require(try screen.output("outages", of: "checkDetail").array?.only)
        let (start, end, unknown) = (outage["start"]?.int ?? 0, outage["end"]?.int ?? 0, outage["unknown"]?.int ?? 0)
        #expect(start == TestWall.startTime + 1_800_000 && end - start - unknown == 540_000)
        #expect(outage["cause"] == "Could not reach test: connection refused.")
        #expect(try screen.output("points", of: "checkDetail").array?.compactMap { $0[1]?.double }.count == 31)
    }

    @Test func groupsAndCausesAreTheWidgetsToChoose() throws {
        let pager = try Pager()
        try pager.configure(
            [
                "id: a, type: status, notify: true, causes: false, checks: [{source: db, group: Storage}, \(Self.check("web"))]"
            ],
            settings: "alerts: {notify: hook}, sources: {db: {type: check, tcp: 'db:1'}}")
        let checks = try pager.test.open().state("a", "data.checks")
        #expect(
            [checks.each("name"), checks.each("group"), checks.each("detail")] == [
                ["db", "web"], ["Storage", nil], [nil, nil],
            ])
        #expect(pager.hook.first?["detail"] == "Could not reach test: connection refused.")
    }

    @Test(arguments: [
        ([check("a", "depends-on: b")], "unknown check"), ([check("a", "depends-on: a")], "would depend on itself"),
        (["{name: a, type: check, ping: 'h:80'}"], "without scheme or port"),
        (["{name: a, type: check, ping: h, contains: x}"], #"only with "url""#),
        (["{name: a, type: check, dns: example.com, expect: mail.example.com}"], "cannot be in a record of type A"),
        (["{name: a, type: check, dns: example.com, resolver: dns.example.com}"], "an IP address"),
        ([check("a", "json: {x: '> big'}")], "or a condition"), ([check("a", "retry-every: 1s")], "needs \"retries\""),
        (["{name: a, type: heartbeat, token: job, every: 1h}"], "hard to guess"),
    ])
    func aWrongCheckGetsOneClearError(checks: [String], advice: String) {
        let found = problems(
            in: "boards: [{id: m, widgets: [{id: w, type: status, checks: [\(checks.joined(separator: ", "))]}]}]")
        #expect(found.count == 1 && found[0].contains(advice), "\(found)")
    }
}
