import Testing
import VitrineJSON
import VitrineScreens
import VitrineTesting

@testable import VitrineAlerts
@testable import VitrineBoards
@testable import VitrineWidgets

@Suite struct DefaultChoiceTests {
    static let oneHost = #"{host: {source: {<<: *prom, query: 'up{job="node"}'}, field: instance}}"#
    static let alarm = "id: load, type: number, critical: '> 5', takeover: true, \(Fleet.load)"

    @Test func onlyTheDefaultIsRecordedAndAlerts() throws {
        let fleet = try Fleet(widgets: Self.alarm, variables: Self.oneHost)
        fleet.figure = { $0.contains("\"b\"") ? 9 : 1 }
        let other = fleet.open("var-host=b")
        fleet.test.wait(.seconds(30))
        #expect(try other.state("load", "health.level") == "critical")
        #expect(fleet.test.app.takeovers.alerts.value == [])
        #expect(try fleet.open().pointValues("load") == [1, 1, 1, 1])
        other.close()
        fleet.test.wait(.seconds(600))
        #expect(try fleet.open("var-host=b").pointValues("load") == [9])

        fleet.figure = { _ in 9 }
        fleet.test.wait(.seconds(10))
        #expect(fleet.test.app.takeovers.alerts.value.map(\.id) == ["load"])
    }

    @Test func aNewDefaultDoesNotInheritTheOldOnesHistory() throws {
        let fleet = try Fleet(widgets: Self.alarm, variables: Self.oneHost)
        fleet.figure = { $0.contains("\"b\"") ? 2 : 1 }
        fleet.test.wait(.seconds(25))
        fleet.hosts["node"] = ["b"]
        fleet.test.wait(.seconds(10))
        #expect(try fleet.open().pointValues("load") == [2])
    }

    @Test func theHistoryOfAllOutlastsANewOption() throws {
        let fleet = try Fleet(widgets: Self.alarm)
        fleet.test.wait(.seconds(25))
        fleet.hosts["node"] = ["a", "z"]
        fleet.test.wait(.seconds(10))
        #expect(fleet.queries.last == #"load{instance=~"(a|z)"}"#)
        #expect(try fleet.open().pointValues("load").count == 4)
    }

    @Test func eachCopyOfARepeatAlertsAndAHostThatVanishesHasNotRecovered() throws {
        let fleet = try Fleet(widgets: Self.alarm + ", repeat: host")
        let alerts = { fleet.test.app.takeovers.alerts.value.map(\.id) }
        fleet.figure = { $0.contains("\"b\"") ? 9 : 1 }
        fleet.test.wait(.seconds(10))
        #expect(alerts() == ["load~b"])
        fleet.hosts["node"] = ["a"]
        fleet.test.wait(.seconds(60))
        #expect(alerts() == ["load~b"])

        try fleet.test.result(of: try #require(fleet.test.app.alerting.acknowledge(widget: "load~b", by: "ada")))
        fleet.test.wait(.seconds(1))
        #expect(fleet.test.wall.widgets.map(\.id) == ["load~a"])
    }

    @Test func anotherHostsValueEndsNoAlertAsRecovered() throws {
        let fleet = try Fleet(widgets: Self.alarm, variables: Self.oneHost)
        fleet.figure = { $0.contains("\"a\"") ? 9 : 1 }
        fleet.test.wait(.seconds(10))
        fleet.hosts["node"] = ["b"]
        fleet.test.wait(.seconds(60))
        try fleet.test.result(of: try #require(fleet.test.app.alerting.acknowledge(widget: "load", by: "ada")))
        fleet.test.wait(.seconds(60))
        let ended = fleet.test.app.alerting.journal.ledger.ended(since: 0).map { $0.json(baseURL: "")["detail"] }
        #expect(ended == ["It has left its board's default choice."])
    }

    @Test(arguments: ["", ", repeat: host"])
    func aRestartKeepsTheAlertOfAChoiceWhileItsOptionsAreFetched(repeating: String) throws {
        let fleet = try Fleet(
            widgets: Self.alarm + repeating, variables: repeating.isEmpty ? Self.oneHost : Fleet.variables)
        fleet.figure = { $0.contains("\"a\"") ? 9 : 1 }
        fleet.test.wait(.seconds(10))
        let before = fleet.test.app.alerting.alerts.open.map(\.alert.id)
        let restarted = try fleet.test.restarted {
            ($0.web.respond, $0.web.delay) = (fleet.test.web.respond, .seconds(5))
        }
        restarted.wait(.seconds(120))
        #expect(before.count == 1 && restarted.app.alerting.alerts.open.map(\.alert.id) == before)
        #expect(restarted.app.takeovers.alerts.value.count == 1)
    }

    @Test func aDefaultThatVanishesInATakeoverIsNotReplacedUntilItRecovers() throws {
        let fleet = try Fleet(widgets: Self.alarm, variables: Self.oneHost)
        fleet.figure = { $0.contains("\"a\"") ? 9 : 1 }
        fleet.test.wait(.seconds(10))
        fleet.hosts["node"] = ["b"]
        fleet.test.wait(.seconds(120))
        #expect(fleet.test.app.takeovers.alerts.value.map(\.id) == ["load"])
        fleet.figure = { _ in 1 }
        fleet.test.wait(.seconds(120))
        #expect(fleet.test.app.takeovers.alerts.value == [])
        #expect(fleet.test.wall.widgets.map(\.choice.query) == ["var-host=b"])
    }

    @Test func aWidgetKeepsItsLastValueWhenAllComesToMeanOtherHosts() throws {
        let fleet = try Fleet(widgets: Self.alarm)
        fleet.figure = { _ in 9 }
        let client = fleet.open()
        fleet.test.wait(.seconds(10))
        (fleet.hosts["node"], fleet.test.web.delay) = (["a", "z"], .seconds(3))
        fleet.test.wait(.seconds(14))
        #expect(fleet.queries.last == #"load{instance=~"(a|z)"}"#)
        #expect(try [client.state("load", "data.value"), client.state("load", "health.level")] == [9, "critical"])
    }

    @Test func anAlarmWhoseVariableNeverAnswersTakesOver() throws {
        let fleet = try Fleet("variables: \(Self.oneHost), widgets: [{\(Self.alarm)}]") { $0.isListingDown = true }
        fleet.test.wait(.seconds(20))
        #expect(fleet.test.app.takeovers.alerts.value == [])
        fleet.test.wait(.seconds(40))
        #expect(fleet.test.app.takeovers.alerts.value.map(\.id) == ["load"])
        fleet.isListingDown = false
        fleet.test.wait(.seconds(120))
        #expect(fleet.test.app.takeovers.alerts.value == [])
    }

    @Test func aRepeatedAlarmRecoversOnceItsVariableAnswers() throws {
        let fleet = try Fleet("variables: \(Fleet.variables), widgets: [{\(Self.alarm), repeat: host}]") {
            $0.isListingDown = true
        }
        fleet.test.wait(.seconds(60))
        #expect(fleet.test.app.takeovers.alerts.value.map(\.id) == ["load"])
        fleet.isListingDown = false
        fleet.test.wait(.seconds(120))
        #expect(fleet.test.app.takeovers.alerts.value == [])
    }

    @Test func aPushedWidgetTakesPushesWhileItsVariableHasNoValue() throws {
        let fleet = try Fleet("variables: \(Fleet.variables), widgets: [{id: p, type: table, filter: {host: $host}}]")
        fleet.test.push(["rows": [["host": "a"], ["host": "b"], ["host": "x"]]], to: "p")
        #expect(fleet.test.wall.pushedBoard.whole.isEmpty.value)
        #expect(try fleet.open().output("page", of: "table")["total"] == 2)
    }

    @Test func anAbandonedQueryIsCancelledAndFewChoicesLinger() throws {
        let fleet = try Fleet(widgets: ChoosingTests.load)
        fleet.hosts["node"] = (0..<400).map(String.init)
        let client = fleet.open()
        fleet.test.web.delay = .seconds(5)
        for host in 0..<20 { try fleet.choose("host", [.string("\(host)")], in: client) }
        #expect(fleet.test.web.openCount == 1)

        fleet.test.web.delay = .zero
        for host in 20..<400 {
            try fleet.choose("host", [.string("\(host)")], in: client)
            fleet.test.wait(.milliseconds(10))
        }
        #expect((fleet.test.wall.copyCount, fleet.test.sources.copies.count) == (1, 201))
    }

    @Test func aCrowdOfQueriesWaitsItsTurnAndTheDefaultDoesNotWaitBehindIt() throws {
        let many = "id: each, type: number, history: false, repeat: host, \(Fleet.load)"
        let alarm = "id: load, type: number, critical: '> 5', source: {<<: *prom, query: own}"
        let fleet = try Fleet(widgets: many, alarm)
        fleet.hosts["edge"] = (0..<100).map(String.init)
        _ = fleet.open("var-job=edge&var-host=0")
        fleet.test.web.delay = .seconds(4)
        let client = fleet.open("var-job=edge")
        fleet.test.wait(.seconds(1))
        #expect(fleet.test.web.openCount == 16)
        fleet.test.wait(.seconds(9.5))
        #expect(fleet.queries.count { $0 == "own" } == 2)
        #expect(
            try client.state("each~99", "health.error").string?.hasPrefix("Too many queries are waiting for test")
                == true)
    }

    @Test func pastTheLimitOfCopiesAViewerIsToldAndTheDefaultCarriesOn() throws {
        let options = (0..<12).map(String.init).joined(separator: ", ")
        let widgets = (0..<2).map { "{id: t\($0), type: text, text: $v $host, repeat: host}" }.joined(separator: ", ")
        let fleet = try Fleet(
            "variables: {v: {options: [\(options)]}, host: {source: {<<: *prom, query: 'up{job=\"node\"}'}, all: true}}, widgets: [\(widgets)]"
        ) { $0.hosts["node"] = (0..<501).map { "h\($0)" } }
        let clients = (1...11).map { number in
            defer { fleet.test.wait(.milliseconds(50)) }
            return fleet.open("var-v=\(number)")
        }
        let repeats = "Host has 501 values, and only the first 500 get a copy. Choose fewer."
        #expect(try clients[9].notices == [repeats])
        #expect(try clients[10].notices.last?.hasPrefix("This server runs at most 10000 widgets") == true)
        #expect(fleet.open().widgetIDs.count == 1000)

        clients[0].close()
        fleet.test.wait(.seconds(600))
        #expect(clients[10].widgetIDs.count == 1000)
    }
}
