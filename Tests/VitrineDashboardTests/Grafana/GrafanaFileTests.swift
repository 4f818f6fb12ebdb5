import Testing
import VitrineConfig
import VitrineGrafana
import VitrineJSON
import VitrineSupport

@testable import VitrineBoards
@testable import VitrineDashboard

@Suite struct GrafanaFileTests {
    static let query = targets("q")

    /// Each section's title, and then each of its widgets' id and place.
    private func layout(_ json: String) throws -> [String] {
        let board = try #require(Played.load(["d": json]).value.wall.boards.first)
        var lines: [String] = []
        for section in board.sections {
            if let title = section.title { lines.append(title.value + (section.isCollapsed ? "…" : "")) }
            for entry in section.widgets.map(\.value) {
                let area = try #require(entry.area(on: board.grid))
                lines.append(
                    "\(entry.definition.id.value) \(area.column),\(area.row) \(area.size.columns)x\(area.size.rows)")
            }
        }
        return lines
    }

    private func panel(_ id: String, _ area: [Int], _ keys: String = #""type": "stat""#) -> String {
        #"{"id": \#(id), "gridPos": {"x": \#(area[0]), "y": \#(area[1]), "w": \#(area[2]), "h": \#(area[3])}, \#(keys), \#(Self.query)}"#
    }

    @Test func panelsRiseUnderTheirRowsAndNeverOverlap() throws {
        let panels = [
            panel("2", [6, 5, 12, 4]), panel("1", [0, 3, 12, 4]),
            panel("3", [0, 20, 24, 1], #""type": "row", "title": "Open""#),
            panel("4", [20, 21, 12, 2]), panel("5", [0, 21, 6, 2], #""type": "stat", "repeatPanelId": 4"#),
            panel(
                "6", [0, 30, 24, 1],
                #""type": "row", "title": "Shut", "collapsed": true, "panels": [\#(panel("7", [0, 90, 8, 8]))]"#),
        ]
        #expect(
            try layout(#"{"panels": [\#(panels.joined(separator: ","))]}"#) == [
                "d.1 0,0 12x4", "d.2 6,4 12x4", "Open", "d.4 12,0 12x2", "Shut…", "d.7 0,0 8x8",
            ])
    }

    @Test func oldRowsFlowAndWrap() throws {
        let panels = zip(1..., ["6", "4.5", "4"]).map {
            #"{"id": \#($0), "type": "graph", "span": \#($1), \#(Self.query)}"#
        }.joined(separator: ",")
        let rows =
            #"[{"title": "A", "showTitle": true, "height": "100px", "panels": [\#(panels)]}, {"repeatIteration": 1, "panels": [\#(panels)]}]"#
        #expect(
            try layout(#"{"dashboard": {"rows": \#(rows)}, "meta": {}}"#) == [
                "A", "d.1 0,0 12x3", "d.2 12,0 8x3", "d.3 0,3 8x3",
            ])
    }

    @Test func idsAreUniqueAndOutlastAnEdit() throws {
        let panels = [
            panel("1", [0, 0, 2, 2]), panel("1", [2, 0, 2, 2], #""type": "stat", "title": "CPU / core""#),
            panel("null", [4, 0, 2, 2]),
        ]
        #expect(
            try layout(#"{"panels": [\#(panels.joined(separator: ","))]}"#).map { $0.prefix { $0 != " " } } == [
                "d.1", "d.cpu-core", "d.panel",
            ])
        let empty = #"{"panels": []}"#
        let loaded = try Played.load(
            ["a/x": empty, "b/x": empty, "c/all": empty, "c/ops": empty, "c/Größe (1)": empty],
            more: "boards: [{id: ops}]")
        #expect(loaded.value.wall.boards.map(\.id.value) == ["ops", "x", "b-x", "c-all", "c-ops", "Gr-e-1"])
    }

    @Test func copiesShareARowAndEachHasItsValue() throws {
        let variable = #"{"name": "v", "type": "custom", "query": "a.1,b,c", "includeAll": true}"#
        let played = try Played(
            "stat", #""repeat": "v", "maxPerRow": 2, "gridPos": {"w": 6, "h": 3}, \#(targets(#"q{v=~"$v"}"#))"#,
            variables: variable)
        #expect(played.queries.sorted() == [#"q{v=~"a\\.1"}"#, #"q{v=~"b"}"#, #"q{v=~"c"}"#])
        #expect(
            try played.client.output("layout", of: "boardControls")["areas"]?.object?.values == [
                [0, 0, 12, 3], [12, 0, 12, 3], [0, 3, 12, 3],
            ])
    }

    @Test func anExportHasItsInputsAndItsLibraryPanels() throws {
        let played = try Played(
            dashboard: #"""
                "__inputs": [{"name": "DS", "type": "datasource", "pluginId": "prometheus"}, {"name": "VAR_JOB", "type": "constant", "value": "node"}],
                "__elements": {"u": {"uid": "u", "model": {"id": 9, "type": "stat", "datasource": "${DS}", \#(targets("q${VAR_JOB}"))}}},
                "panels": [{"id": 1, "libraryPanel": {"uid": "u"}}]
                """#)
        #expect(played.queries == ["qnode"] && played["data.value"] == 1)
    }

    @Test(arguments: [
        ("logs", query, #"panels of the type "logs" are not supported"#),
        ("stat", #""datasource": {"type": "loki", "uid": "x"}, \#(query)"#, #"its data source is "loki""#),
        ("stat", #""options": {"reduceOptions": {"calcs": ["p95"]}}, \#(query)"#, #"the calculation "p95""#),
        ("stat", targets("q @ $__to"), "$__to"), ("stat", #""targets": "none""#, "it has no query"),
        ("stat", #""timeFrom": "soon", \#(query)"#, "range:"), ("stat", targets("q$broken"), "it needs $broken"),
        ("stat", targets(#"q{a="$own"}"#), "cycle"),
    ])
    func aPanelThatCannotBeShownKeepsItsPlaceAndSaysWhy(type: String, keys: String, cause: String) throws {
        let variables =
            #"{"name": "broken", "query": "SELECT 1"}, {"name": "own", "query": "label_values(up{a=\"$own\"}, a)"}"#
        let played = try Played(
            dashboard:
                #""panels": [{"id": 1, "type": "\#(type)", \#(keys)}, {"id": 2, "type": "stat", \#(Self.query)}], "templating": {"list": [\#(variables)]}"#
        )
        #expect(played["notes.empty"].string?.contains(cause) == true, "\(played["notes"])")
        #expect(played["health.level"] == "unknown" && played.unsupported.count == 1)
        #expect(try played.client.state("d.2", "data.value") == 1)
        #expect(played.loaded.imports[0].report.last?.hasPrefix("/d.json: panels[0]: not carried over: ") == true)
    }

    @Test(arguments: [
        (#""transformations": [{"id": "histogram"}]"#, "the transformation histogram"),
        (#""alert": {"name": "x"}"#, "its alert rule"),
        (#""fieldConfig": {"defaults": {"unit": {"a": 1}}}"#, "fieldConfig.defaults.unit.a: 1"),
        (#""fieldConfig": {"defaults": {"custom": {"transform": "constant"}}}"#, "constant"),
        (#""fieldConfig": {"defaults": {"mappings": [{"type": "regex"}]}}"#, "regex"),
        (
            #""fieldConfig": {"overrides": [{"matcher": {"id": "byRegexp", "options": "(a+)+"}, "properties": [{"id": "unit", "value": "s"}]}]}"#,
            "could take too long"
        ),
        (#""options": {"legend": {"calcs": ["stdDev"]}}"#, "stdDev"),
    ])
    func whatIsLeftOutIsNamedOnThePanel(keys: String, phrase: String) throws {
        let played = try Played("timeseries", "\(Self.query), \(keys)")
        #expect(played["phase"] == "ready")
        #expect(played["notes.unsupported"].array?.map { $0.string?.contains(phrase) } == [true], "\(played["notes"])")
    }

    static let whole: JSON = [
        "targets": [["expr": "q"]], "options": ["reduceOptions": ["calcs": ["mean"]]],
        "transformations": [["id": "organize", "options": ["renameByName": [:]]]],
        "fieldConfig": [
            "defaults": [
                "unit": "s", "mappings": [["type": "range", "options": ["from": 1, "result": ["text": "A"]]]],
            ],
            "overrides": [
                ["matcher": ["id": "byName", "options": "a"], "properties": [["id": "displayName", "value": "b"]]]
            ],
        ],
    ]

    /// Each way to put one more key into one of its objects.
    private func planting(in json: JSON) -> [JSON] {
        if let items = json.array { return items.first.map(planting)?.map { [$0] } ?? [] }
        guard let object = json.object, !object.isEmpty, object["id"] != "byName" else { return [] }
        return ([("planted", 7)] + object.flatMap { key, value in planting(in: value).map { (key, $0) } }).map {
            key, value in
            var changed = object
            changed[key] = value
            return .object(changed)
        }
    }

    @Test(arguments: ["stat", "gauge", "bargauge", "piechart", "table", "timeseries", "state-timeline"])
    func aKeyThatNothingReadsIsReported(type: String) throws {
        let variants = planting(in: Self.whole)
        #expect(variants.count == 13)
        for variant in variants {
            var panel = try #require(variant.object)
            panel["type"] = .string(type)
            let board = try BoardTranslator(id: "d", servers: Servers()).board(
                of: Dashboard(["panels": [.object(panel)]]))
            #expect(board.wholeCount == 0 && board.omissions.contains { $0.text.contains("planted") }, "\(variant)")
        }
    }

    @Test func aDashboardsTextStaysText() throws {
        let text = "${SECRET} $$ <script>alert(1)</script>"
        let keys =
            #""title": "\#(text)", "fieldConfig": {"defaults": {"mappings": [{"type": "value", "options": {"<<": {"text": "*prometheus"}, "null": {"text": "~"}}}]}}"#
        let played = try Played("stat", "\(keys), \(Self.query)")
        #expect(played["title"] == .string(text))
        let printed = ConfigAdditions(
            ["boards": [played.loaded.imports[0].board.keys]],
            anchors: [("prometheus", ["type": "prometheus", "url": "http://test"])]
        ).yaml
        let again = try TestWall(printed).wall.definition(of: "d.1")
        #expect(again?.title == text)
        #expect(again?.fingerprint["mappings"] == played.test.wall.definition(of: "d.1")?.fingerprint["mappings"])
        #expect(
            try Played("text", #""options": {"mode": "html", "content": "<b>a</b>"}"#)["data"] == [
                "text": "<b>a</b>", "nodes": nil, "caption": nil,
            ])
    }

    @Test(arguments: [
        ("{\n  \"panels\": [}", "invalid JSON at line 2, column 14"),
        (#"{"name": "x"}"#, "it is not a Grafana dashboard"),
        (#"{"spec": {"elements": {}, "layout": {}}}"#, "V2 schema"),
    ])
    func aBadFileCostsOnlyItsOwnBoard(json: String, cause: String) throws {
        let loaded = try Played.load(["bad": json, "good": #"{"panels": []}"#])
        #expect(loaded.value.wall.boards.map(\.id.value) == ["bad", "good"])
        #expect(loaded.imports.flatMap(\.report).map { $0.hasPrefix("/bad.json: ") && $0.contains(cause) } == [true])
    }

    @Test func aFaultInTheConfigurationsOwnKeysIsItsOwn() {
        let settings = Played.usualSettings + ", widgets: {d.1: {critcal: 1}}"
        let error = #expect(throws: ConfigErrors.self) { try Played("stat", Self.query, settings: settings) }
        #expect(error?.lines == [#"test.yaml:1:77: unknown key "critcal"; did you mean "critical"?"#])
    }

    /// Each way to put that value in place of one of its own.
    private func replacing(in json: JSON, with odd: JSON) -> [JSON] {
        let inner = json.array?.first.map { replacing(in: $0, with: odd).map { JSON.array([$0]) } }
        return [odd]
            + (inner
                ?? (json.object ?? [:]).flatMap { key, value in
                    replacing(in: value, with: odd).map { changed in
                        .object(JSONObject((json.object ?? [:]).map { ($0.key, $0.key == key ? changed : $0.value) }))
                    }
                })
    }

    @Test(arguments: [nil, "/", "$", -1e300, [[]]] as [JSON])
    func noValueOfAnotherKindBreaksTheWall(odd: JSON) throws {
        var panel = try #require(Self.whole.object)
        (panel["type"], panel["id"], panel["gridPos"], panel["maxDataPoints"]) = (
            "stat", 1, ["x": 0, "y": 0, "w": 2, "h": 2], 5
        )
        let variable: JSON = [
            "name": "v", "query": "label_values(a)", "regex": "a", "sort": 1, "current": ["value": "a"],
        ]
        for dashboard in replacing(
            in: ["panels": [.object(panel)], "templating": ["list": [variable]], "time": ["from": "now-1h"]], with: odd)
        {
            #expect(try Played.load(["d": dashboard.text]).value.wall.boards.count == 1)
        }
    }
}
