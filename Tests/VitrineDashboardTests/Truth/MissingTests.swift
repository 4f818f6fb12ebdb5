import Testing
import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineTesting

/// What is missing is not well, and ends no takeover.
@Suite struct MissingTests {
    @Test(arguments: ["number", "gauge", "chart", "text"], ["unavailable", "", nil] as [JSON])
    func aTakeoverOutlastsItsSensor(type: String, nothing: JSON) throws {
        let card = try Card(pushed: "type: \(type), critical: '< 5', takeover: true")
        card.push(["value": 3, "title": "Tank"])
        card.push(["value": nothing], thenWait: .seconds(600))
        #expect(card.alerts.count == 1)
        #expect(card.level != "ok")
        card.push(["value": 9], thenWait: .seconds(3))
        #expect(card.alerts.isEmpty)
    }

    @Test(arguments: ["number", "chart"])
    func aTakeoverOutlastsTheOneSeriesThatCausedIt(type: String) throws {
        let card = try Card("type: \(type), critical: '> 90', takeover: true", series: [("a", 1), ("b", 99)])
        card.test.web.answer(with: [("a", 1)])
        card.test.wait(.seconds(600))
        #expect(card.alerts.map(\.reason) == [.missing])
        #expect(card.alerts.map(\.value) == ["b"])
        card.test.web.answer(with: [("a", 1), ("b", 2)])
        card.test.wait(.seconds(40))
        #expect(card.alerts.isEmpty)
    }

    @Test func acknowledgingLetsGoOfASeriesThatIsGone() throws {
        let card = try Card("type: number, critical: '> 90', takeover: true", series: [("a", 1), ("b", 99)])
        card.test.web.answer(with: [("a", 1)])
        card.test.wait(.seconds(60))
        try card.test.result(of: try #require(card.test.app.alerting.acknowledge(widget: "a", by: "ada")))
        card.test.wait(.seconds(5))
        #expect(card["health"] == ["level": "ok", "stale": false, "error": nil])
    }

    @Test func aSeriesThatEndsWhileWellStartsNoTakeover() throws {
        let card = try Card("type: chart, critical: '> 90', takeover: true", series: [("a", 1), ("b", .nan)])
        card.test.wait(.seconds(600))
        #expect([card.level, card["data.note"]] == ["unknown", "No value for b"])
        #expect(card.alerts.isEmpty)
    }

    @Test func textIsNotTakenForANumber() throws {
        let card = try Card(pushed: "type: number, warning: '> 20'")
        card.push(["value": "21,5"])
        #expect(
            [card.level, card["health.error"]] == ["unknown", "\"21,5\" is not a number, so it cannot be judged."])
        let told = try Card(pushed: "type: number, warning: '> 20', decimal-mark: comma")
        told.push(["value": "21,5"])
        #expect([told["data.value"], told.level] == [21.5, "warning"])
    }

    @Test(arguments: ["number", "gauge", "chart", "text", "list", "table", "status"])
    func aSignInPageIsAnError(type: String) throws {
        let card = try Card("type: \(type)", json: "<!DOCTYPE html><html><body>Sign in</body></html>")
        #expect([card["phase"], card.level] == ["failed", "unknown"])
        #expect(card.error.contains("web page"))
    }

    @Test func aPartialAnswerIsShownWithItsWarningAndEndsNoTakeover() throws {
        let card = try Card("type: number, critical: '> 90', takeover: true", series: [("a", 99)])
        card.test.web.answer(with: [("a", 5)], warnings: ["a store is down"])
        card.test.wait(.seconds(60))
        #expect([card["data.value"], card.level] == [5, "unknown"])
        #expect(card.error == "The data may be incomplete: a store is down")
        #expect(card.alerts.map(\.reason) == [.missing])
        card.test.web.answer(with: [("a", 5)])
        card.test.wait(.seconds(60))
        #expect(card.alerts.isEmpty)
    }

    @Test func aJobThatNeverRanGoesStale() throws {
        let card = try Card(pushed: "type: number, stale-after: 5s, takeover: true")
        card.test.wait(.seconds(4))
        #expect(card["health.stale"] == false)
        card.test.wait(.seconds(1))
        #expect(card.alerts.map(\.reason) == [.stale])
        card.push(["value": 1], thenWait: .seconds(3))
        #expect(card.alerts.isEmpty)
    }

    @Test func aCheckThatIsDownAndThenFailsStaysDown() throws {
        let checks = "checks: [{name: db, type: http, url: 'http://test/', every: 10s}]"
        let card = try Card("type: status, takeover: true, \(checks)", source: nil) {
            $0.replies["http://test/"] = ["up": false]
        }
        card.test.web.replies = [:]
        card.test.wait(.seconds(15))
        #expect([card.level, card["data.checks.0.level"]] == ["critical", "critical"])
        #expect(card["data.checks.0.detail"].string?.contains("connection refused") == true)
        #expect(card.alerts.map(\.reason) == [.critical])
    }

    @Test(arguments: [[["name": "db", "status": "unknown"]], []] as [JSON])
    func aCheckThatIsNoLongerKnownHasNotRecovered(checks: JSON) throws {
        let card = try Card(pushed: "type: status, takeover: true")
        card.push(["checks": [["name": "db", "status": "down"]]])
        card.push(["checks": checks], thenWait: .seconds(60))
        #expect(card.alerts.map(\.reason) == [.missing])
    }

    @Test func eachCheckAgesByItsOwnSource() throws {
        let checks =
            "checks: [{name: once, type: http, url: 'http://test/a', every: once}, {name: web, type: http, url: 'http://test/b', every: 5s}]"
        let card = try Card("type: status, takeover: true, \(checks)", source: nil) {
            $0.replies = ["http://test/a": true, "http://test/b": true]
        }
        card.test.wait(.seconds(600))
        #expect(card["health"] == ["level": "ok", "stale": false, "error": nil])
        card.test.web.replies["http://test/b"] = .none
        card.test.wait(.seconds(60))
        #expect(card["data.checks"].each("level") == ["ok", "unknown"])
        #expect(card["data.checks"].each("stale") == [nil, true])
    }

    @Test func anAmberRowHasAnAmberStripAndMonitorsSeeTheSameUptime() throws {
        let card = try Card(
            "type: status", json: #"[{"name": "api", "state": "restarting", "detail": "Out of memory"}]"#)
        #expect(
            [card["data.checks.0.strip.-1"], card["data.checks.0.uptime"], card["data.checks.0.detail"]] == [
                0.5, 50, "Out of memory",
            ])
        #expect(card.test.wall.widget("a")?.report["checks"] == card["data.checks"])
    }

    @Test func aTableThatWasForgottenHasNoRowsForAnyone() throws {
        let card = try Card(pushed: "type: table")
        card.push(["rows": [["name": "a"]]])
        try card.test.result(of: card.test.pushed.forget("a"))
        card.test.wait(.zero)
        #expect(card.cells == [])
        #expect(try card.test.open().output("page", of: "table")["rows"] == [])
    }

    @Test func aRowsScreenShowsAgeAndHealth() throws {
        let card = try Card("type: table", csv: "id,n / 1,2")
        let record = card.test.open("/boards/main/a?row=1")
        let sampled = card.test.clock.now()
        card.test.web.texts = [:]
        card.test.wait(.seconds(200))
        let state = try record.output("state", of: "record")
        #expect([state["updatedAt"], state["health"]?["stale"]] == [.integer(sampled), true])
        #expect(state["health"]?["error"]?.string?.contains("connection refused") == true)
    }
}
