import Testing
import VitrineConfig
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineTesting

struct ActionFlowTests {
    private static func file(groups: String = "ops") -> String {
        """
        access: {tokens: {olga: {secret: olga, read: true, groups: [\(groups)]}}}
        sources:
          load: {type: http, url: "http://test/load/$host", every: 1h}
        actions:
          reboot: {type: http, url: "http://test/reboot/$host", allow: [ops], refresh: load}
          stop: {type: http, url: "http://test/stop/$unit", allow: [ops], confirm: "$unit will be down."}
        boards:
          - id: fleet
            variables: {host: {options: [a, b]}}
            widgets:
              - {id: load, type: number, source: load}
              - {id: reboot, type: button, action: reboot}
          - id: services
            widgets:
              - id: units
                type: table
                key: id
                notify: []
                columns: [name, {value: errors, critical: "> 0"}]
                actions: {action: stop, variables: {unit: unit}}
        """
    }

    private let test: TestWall
    private let olga: Headers = ["Authorization": "Bearer olga"]

    init() throws {
        test = try TestWall(Self.file())
        test.web.respond = { _ in 1 }
        test.web.delay = .seconds(1)
        push(units: ["api", "web"])
    }

    private func push(units: [String], names: [String] = ["API", "Web"]) {
        let rows = zip(units, names).enumerated().map { place, row -> JSON in
            ["id": .integer(place), "name": .string(row.1), "unit": .string(row.0), "errors": .integer(place)]
        }
        test.push(["items": .array(rows)], to: "units")
    }

    private var posts: [String] { test.web.sent.filter { $0.method == "POST" }.map(\.url) }

    private func run(on client: HeadlessClient) throws -> JSON? {
        try client.output("actions", of: "widget:reboot")[0]?["run"]
    }

    @Test func aButtonTakesItsViewersChoiceAndTellsNoOtherChoiceOfIt() throws {
        let (client, other) = (test.open("/boards/fleet?var-host=b", headers: olga), test.open("/boards/fleet"))
        test.wait(.seconds(10))
        try client.send("run", ["action": "reboot", "host": "evil"], to: "widget:reboot")
        try client.send("run", ["action": "reboot"], to: "widget:reboot")
        test.wait(.zero)
        #expect(try run(on: client)?["about"] == "Host b")
        #expect(try run(on: other) == ["state": "running", "isElsewhere": true])
        #expect(client.effects.map(\.value) == ["Reboot is running already."])

        let before = test.web.sent.count
        test.wait(.seconds(5))
        #expect(try (run(on: client)?["state"], run(on: other)) == ("succeeded", .null))
        #expect(posts == ["http://test/reboot/b"])
        #expect(test.web.requests[before...].sorted() == ["http://test/load/a", "http://test/load/b"])
    }

    @Test func aFetchThatBeganBeforeTheEndIsNoRefresh() throws {
        let client = test.open("/boards/fleet", headers: olga)
        test.wait(.seconds(10))
        try client.send("run", ["action": "reboot"], to: "widget:reboot")
        test.wait(.milliseconds(500))
        test.wall.widget("load")?.feed.sources.first?.refresh()
        test.wait(.seconds(10))
        #expect(test.web.requests.suffix(3) == ["http://test/reboot/a", "http://test/load/a", "http://test/load/a"])
    }

    @Test func whatIsConfirmedIsWhatRunsOrNothing() throws {
        let client = test.open("/boards/services", headers: olga)
        func confirm(after change: () throws -> Void) throws {
            try client.send("run", ["action": "stop", "row": "1"], to: "widget:units")
            #expect(try client.output("alert", of: "alert")["message"] == "Web. web will be down.")
            try change()
            try client.send("choose", "Run", to: "alert")
            test.wait(.seconds(2))
        }
        try confirm { push(units: ["api", "db"]) }
        #expect(client.effects.last?.value == "Nothing was run, since its row has changed meanwhile.")
        push(units: ["api", "web"])
        try confirm {}
        #expect(throws: HeadlessClient.Refusal.self) { try confirm { try test.configure(Self.file(groups: "dev")) } }
        #expect(posts == ["http://test/stop/web"])
    }

    @Test func anAlertsButtonIsForItsOwnRowAndNeverForANamesake() throws {
        let client = test.open("/alerts", headers: olga)
        let alert = try #require(client.output("open", of: "alertList")[0])
        #expect(alert["actions"]?.each("title") == ["Stop"])
        try client.send("run", ["action": "stop", "alert": alert["id"] ?? nil], to: "alertList")
        try client.send("choose", "Run", to: "alert")
        test.wait(.seconds(2))
        push(units: ["api", "web"], names: ["Web", "Web"])
        try client.send("run", ["action": "stop", "alert": alert["id"] ?? nil], to: "alertList")
        #expect(client.effects.last?.value.string?.contains("several have its name") == true)
        #expect(posts == ["http://test/stop/web"])
    }

    @Test(arguments: ["list", "status", "table, key: name"])
    func aRowWithANamesakeHasNothingOnOffer(type: String) throws {
        try test.configure(
            """
            actions: {kill: {type: http, url: "http://test/$pid"}}
            boards: [{id: b, widgets: [{id: w, type: \(type), actions: {action: kill, variables: {pid: pid}}}]}]
            """)
        test.push(
            ["items": [["name": "py", "pid": 1], ["name": "py", "pid": 2], ["name": "sh (2)", "pid": "hidden"]]],
            to: "w")
        let client = test.open(headers: ["Authorization": "Bearer \(TestWall.adminToken)"])
        for row: JSON in ["py", "py (2)", "sh (2)"] {
            try client.send("run", ["action": "kill", "row": row], to: "widget:w")
        }
        test.wait(.seconds(2))
        #expect(posts == ["http://test/hidden"] && client.effects.count == 2)
        #expect(try client.output("actions", of: "widget:w")[0]?["run"]?["about"] == "sh (2)")
    }

    @Test(arguments: [
        ("command: [./go]", "{id: w, type: button, action: og}", #"unknown action "og""#),
        (
            "command: [./go, $unti]", "{id: w, type: list, actions: {action: go, variables: {unit: name}}}",
            "unknown variable $unti"
        ),
        (
            "command: [./go]", "{id: w, type: list, actions: {action: go, variables: {unit: name}}}",
            "has no $unit in it"
        ),
        (
            "command: [$unit]", "{id: w, type: list, actions: {action: go, variables: {unit: name}}}",
            "only those in this file"
        ),
        (
            "command: [python3, -c, 'go($unit)']",
            "{id: w, type: list, actions: {action: go, variables: {unit: name}}}", "could be run as code"
        ),
        (
            "command: [./go, $unit]",
            "{id: v, type: list, actions: {action: go, variables: {unit: name}}}, {id: w, type: button, action: go}",
            "go takes $unit"
        ),
        ("command: [./go]", "{id: w, type: number, actions: go}", "only on its alerts"),
        ("command: [./go], refresh: none", "", #"unknown source "none""#),
    ])
    func whatCouldNotRunIsRefusedAtLoad(action: String, widgets: String, cause: String) {
        let file = "actions: {go: {type: command, \(action)}}\nboards: [{id: b, widgets: [\(widgets)]}]"
        let errors = #expect(throws: ConfigErrors.self) { try test.configure(file) }
        #expect(errors?.lines.joined().contains(cause) == true)
    }
}
