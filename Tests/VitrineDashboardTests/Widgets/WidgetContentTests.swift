import Testing
import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSources

@testable import VitrineWidgets

/// What each type makes of a value, pushed as Smashing's jobs do or fetched.
@Suite struct WidgetContentTests {
    func traits(of source: String) throws -> SourceTraits {
        try ConfigFile(name: "", directory: "/", text: source).decode(environment: [:]) {
            SourceDefinition($0, registry: .stock)
        }.value.traits
    }

    typealias Case = (widget: String, value: JSON, path: FieldPath, expected: JSON)

    @Test(
        arguments: [
            ("type: number", ["current": "42", "last": "40"], "data.value", 42),
            ("type: number", ["current": 50, "last": 40], "data.change", 0.25),
            ("type: number", ["current": 5, "last": 0], "data.change", nil),
            (
                "type: number", ["current": 1, "prefix": "$", "suffix": "k"], "data.format",
                ["prefix": "$", "suffix": "k"]
            ),
            ("type: number", ["current": 1, "status": "danger"], "health.level", "critical"),
            ("type: number", ["current": 1, "moreinfo": "Today"], "data.caption", "Today"),
            ("type: number, title: Old", ["current": 1, "title": "New"], "title", "New"),
            ("type: number", ["title": "Only a title"], "phase", "empty"),
            (
                "type: number", ["curent": "x"], "health.error",
                "Push \"value\", or pick a field with \"value:\"; its keys are curent."
            ),
            ("type: number", ["value": "0x10"], "data.value", "0x10"),
            ("type: number", ["value": "1e999"], "data.value", "1e999"),
            ("type: gauge", ["value": "5", "min": "1", "max": "10"], "data.max", 10),
            ("type: gauge", ["value": "high"], "health.error", "A gauge needs a number, but the value is \"high\"."),
            ("type: list", ["items": [["label": "a", "value": "1"], ["label": "a"]]], "data.items.1.key", "a (2)"),
            ("type: list", ["items": [["label": "a"]], "unordered": false], "data.ordered", true),
            ("type: list", ["items": [["label": "a", "link": "javascript:go()"]]], "data.items.0.link", nil),
            ("type: list", ["comments": [["name": "Ada", "body": "Hi"]]], "data.items.0.detail", "Ada"),
            ("type: list", ["items": []], "phase", "empty"),
            ("type: chart", ["points": [["x": 1_700_000_000, "y": 2]]], "data.axis", "time"),
            ("type: chart", ["points": [["x": 1, "y": 2]], "displayedValue": "2 left"], "data.value", "2 left"),
            ("type: text", ["text": "a ~b~ c"], "data.nodes", nil),
            ("type: text", ["text": "**a**"], "data.nodes.0.children.0.tag", "strong"),
            ("type: text, markdown: false", ["text": "**a**"], "data.nodes", nil),
            ("type: text, text: Hello", ["title": "Note"], "data.text", "Hello"),
            ("type: image", ["image": "https://test/a.png"], "data.url", "https://test/a.png"),
            ("type: iframe", ["url": "javascript:go()"], "phase", "failed"),
            ("type: iframe", ["url": "https://user:secret@test/"], "phase", "failed"),
            ("type: status", ["items": [["name": "db", "status": "down"]]], "health.level", "critical"),
            ("type: status", ["items": [["name": "db", "status": "Running"]]], "health.level", "ok"),
            ("type: status", ["items": [["name": "db", "status": "exited"]]], "health.level", "critical"),
            ("type: status", ["items": [["name": "db", "status": "migrating"]]], "data.checks.0.detail", "migrating"),
            ("type: status", ["items": [["name": "db"]]], "health.level", "unknown"),
        ] as [Case])
    func pushed(_ example: Case) throws {
        let test = try TestWall(widgets: "{id: a, \(example.widget)}")
        test.push(try #require(example.value.object), to: "a")
        #expect(try test.open().state("a", example.path) == example.expected)
    }

    @Test(
        arguments: [
            ("type: number", 12, "data.value", 12),
            ("type: number", ["name": "x", "total": 3], "data.value", 3),
            (
                "type: number", ["a": 1, "b": 2], "health.error",
                "Pick the field to show with \"value:\"; its keys are a, b."
            ),
            ("type: number, value: items.0.n", ["items": [["n": 4]]], "data.value", 4),
            ("type: number, value: n", ["n": nil], "health.level", "unknown"),
            ("type: number, value: n, previous: was", ["n": 1, "was": 2], "data.change", -0.5),
            ("type: number", ["value": 1, "status": "error"], "health.level", "ok"),
            ("type: gauge, value: used, max: total", ["used": 1, "total": 8], "data.max", 8),
            ("type: gauge, min: -10.5, max: 40", 1, "data.min", -10.5),
            (
                "type: list", ["items": [["title": "News", "date": "2025-03-04T00:00:00Z"]]], "data.items.0.date",
                1_741_046_400_000
            ),
            (
                "type: list, critical: '> 5', limit: 1", [["name": "a", "n": 1], ["name": "b", "n": 9]], "health.level",
                "critical"
            ),
            ("type: list, label: nome", [["name": "a"]], "phase", "failed"),
            ("type: list", [["title": "", "summary": "A post"]], "data.items.0.label", "A post"),
            (
                "type: list", "<rss/>", "health.error",
                "The value is XML or HTML. For RSS or Atom, give the source \"type: feed\"."
            ),
            ("type: chart", ["points": [[1, 2], [2, nil]]], "health.level", "unknown"),
            ("type: list", ["a", "b"], "data.items.1.label", "b"),
            ("type: chart", [["month": "Jan", "in": 1, "out": 2]], "data.series", ["in", "out"]),
            ("type: chart", [["month": "Jan", "in": 1]], "data.style", "bar"),
            ("type: chart", [["day": "2025-03-04", "in": 1]], "data.axis", "time"),
            ("type: chart", [["day": "Monday", "note": "none"]], "phase", "failed"),
            ("type: status", ["items": [["label": "node", "value": 0]]], "data.checks.0.level", "critical"),
            (
                "type: status", ["items": [["title": "Run", "level": "critical", "status": "completed"]]],
                "health.level", "critical"
            ),
            ("type: text", ["a": "*b*"], "data.nodes", nil),
        ] as [Case])
    func fetched(_ example: Case) throws {
        let test = try TestWall(
            widgets: "{id: a, source: {type: http, url: 'http://test/'}, \(example.widget)}",
            replies: ["http://test/": example.value])
        #expect(try test.open().state("a", example.path) == example.expected)
    }

    @Test(
        arguments: [("cpu", 1, nil), ("nas-memory", 2, nil), ("disk2", 3, nil), ("server", 1, "CPU")]
            as [(String, JSON, JSON)])
    func aHostsFigureIsTheOneThatTheIDNames(id: String, figure: JSON, caption: JSON) throws {
        let host: JSON = ["cpu": ["percent": 1], "memory": ["percent": 2], "disk": ["percent": 3]]
        let gauge = GaugeWidget(.empty)
        let value = SourceValue(json: host, traits: try traits(of: "type: host"), widgetID: id)
        let data = try gauge.presentation(of: value, at: 0)?.data
        #expect([data?["value"], data?["caption"]] == [figure, caption])
    }

    @Test func aTitleComesFromTheFieldThatItsSourceNames() throws {
        let test = try TestWall(widgets: "{id: a, type: number}")
        let configured = try #require(test.wall.widget("a"))
        let reading = Reading(value: ["value": 1, "name": "Boiler", "title": "Other"])
        let feed = WidgetFeed(readings: .just(reading), traits: SourceTraits { $0.titleField = "name" })
        let model = WidgetModel(configured.definition, feed: feed, in: configured.context, isDefault: false)
        #expect(model.title(in: model.state) == "Boiler")
    }

    @Test func aClockIsReadyWithoutData() throws {
        let test = try TestWall(widgets: "{id: a, type: clock, timezone: UTC, hours: 24}")
        #expect(try test.open().state("a", "data") == ["timezone": "UTC", "hour12": false, "seconds": false])
    }
}
