import Testing
import VitrineAlerts
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineSupport
import VitrineTesting

@testable import VitrineWidgets

/// One widget, `a`, on a wall of its own, with a viewer.
struct Card {
    let test: TestWall
    let client: HeadlessClient

    /// ` / ` separates the lines of `csv`.
    init(_ widget: String, csv: String, source: String = "", zone: String = "UTC", now: String = "2026-03-20T12:00Z")
        throws
    {
        let source = "{type: http, url: 'http://test/a.csv', \(source)}"
        try self.init(widget, source: source, zone: zone, now: now) {
            $0.texts["http://test/a.csv"] = csv.replacing(" / ", with: "\n")
        }
    }

    init(_ widget: String, json: String, zone: String = "UTC") throws {
        try self.init(widget, source: "{type: http, url: 'http://test/'}", zone: zone) {
            $0.texts["http://test/"] = json
        }
    }

    /// An instant query, whose series are named by their `host`.
    init(_ widget: String, series: [(String, Double)]) throws {
        let source = "{type: prometheus, url: 'http://test', query: q, legend: '{{host}}'}"
        try self.init(widget, source: source) { $0.answer(with: series) }
    }

    init(pushed widget: String) throws { try self.init(widget, source: nil) { _ in } }

    init(
        _ widget: String, source: String?, zone: String = "UTC", now: String = "2026-03-20T12:00Z",
        script: (ScriptedWeb) -> Void
    ) throws {
        test = try TestWall("boards: [{id: main}]", now: time(now))
        script(test.web)
        let keys = ["id: a", widget] + (source.map { ["source: \($0)"] } ?? [])
        try test.configure("{timezone: \(zone), boards: [{id: main, widgets: [{\(keys.joined(separator: ", "))}]}]}")
        client = test.open()
        test.wait(.zero)
    }

    subscript(path: FieldPath) -> JSON { (try? client.state("a", path)) ?? .null }

    var level: JSON { self["health.level"] }
    var error: String { self["health.error"].string ?? "" }
    var points: [JSON] { (try? client.output("points", of: "widget:a").array) ?? [] }
    var page: JSON { (try? client.output("page", of: "table")) ?? .null }
    var cells: [JSON] { page["rows"]?.each("cells") ?? [] }
    var firstCells: [JSON] { cells.map { $0[0] ?? .null } }
    var alerts: [TakeoverAlert] { test.app.takeovers.alerts.value }

    /// What `/api/widgets/a/data` gives.
    func data() throws -> JSON {
        let widget = try #require(test.wall.widget("a"))
        return try JSON(parsing: test.result(of: widget.export(as: "json") { JSON.object($0.json(in: $1)).bytes }))
    }

    func push(_ values: JSONObject, thenWait duration: Duration = .seconds(1)) {
        test.push(values, to: "a")
        test.wait(duration)
    }
}

extension ScriptedWeb {
    func answer(with series: [(String, Double)], warnings: JSON = []) {
        let result = series.map { ["metric": ["host": .string($0)], "value": [0, .string("\($1)")]] as JSON }
        replies["http://test/api/v1/query?query=q"] = [
            "status": "success", "warnings": warnings, "data": ["resultType": "vector", "result": .array(result)],
        ]
    }
}

func time(_ text: String) -> Timestamp { DateText.milliseconds(parsing: text) ?? 0 }

func moment(_ text: String) -> JSON { .integer(time(text)) }
