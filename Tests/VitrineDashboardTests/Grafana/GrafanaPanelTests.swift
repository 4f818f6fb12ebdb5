import Testing
import VitrineBoards
import VitrineJSON
import VitrineTesting
import VitrineWidgets

@Suite struct GrafanaPanelTests {
    static let steps = #""steps": [{"color": "green", "value": null}, {"color": "semi-dark-red", "value": 50}]"#

    private func calculating(_ name: String) -> String { #""options": {"reduceOptions": {"calcs": ["\#(name)"]}}"# }

    @Test(arguments: [
        ("lastNotNull", 4.0), ("last", 4), ("firstNotNull", 5), ("mean", 4.75), ("min", 2), ("max", 8), ("sum", 19),
        ("count", 4), ("range", 6), ("diff", -1), ("delta", 7),
    ])
    func aStatReducesItsPoints(calculation: String, figure: Double) throws {
        let played = try Played("stat", "\(targets("counter")), \(calculating(calculation))")
        #expect(played["data.value"].double == figure)
        #expect(played.unsupported == [])
    }

    @Test func lastSkipsNothing() throws {
        #expect(try Played("stat", "\(targets("nan")), \(calculating("last"))")["data.value"] == nil)
        #expect(try Played("stat", "\(targets("nan")), \(calculating("lastNotNull"))")["data.value"] == 7)
    }

    @Test func theLastFigureOfASeriesThatHasStoppedIsNotGreenAndSaysHowOldItIs() throws {
        let played = try Played(
            "stat", #"\#(targets("stopped")), "fieldConfig": {"defaults": {"thresholds": {\#(Self.steps)}}}"#)
        #expect(played["data.value"] == 1)
        #expect(played.color(of: 1) == nil)
        #expect(played["data.note"] == "No newer value for 30s")
    }

    @Test(arguments: [("stopped", true), ("cpu", false)])
    func aLastFigureIsNoFigureForAnAlert(query: String, isMissing: Bool) throws {
        let settings = Played.usualSettings + ", widgets: {d.1: {critical: '> 95'}}"
        let played = try Played("stat", targets(query), settings: settings)
        #expect(played.test.wall.widget("d.1")?.state.verdict?.isBlind == isMissing)
    }

    @Test(arguments: [("", nil), (", widgets: {d.1: {critical: '> 95'}}", "ok")] as [(String, JSON?)])
    func theStripCallsOnlyAJudgedDashboardWellAndNoticesADeadServer(widgets: String, level: JSON?) throws {
        let played = try Played(
            "stat", targets("cpu"), settings: Played.usualSettings + widgets, more: "kiosk: {strip: true}")
        let screen = played.test.open("/kiosk/d")
        played.test.wait(.seconds(1))
        #expect(try screen.output("strip", of: "kiosk")["level"] == level)
        played.test.web.respond = { _ in .none }
        played.test.wait(.seconds(120))
        #expect(try screen.output("strip", of: "kiosk")["level"] == "unknown")
    }

    @Test(arguments: ["stat", "gauge", "bargauge"])
    func thresholdsColorAndRaiseNothing(type: String) throws {
        let played = try Played(
            type, #"\#(targets("cpu")), "fieldConfig": {"defaults": {"thresholds": {\#(Self.steps)}}}"#)
        #expect(try played.data.hasPrefix("name,value") && played["data.figures"].each("value") == [3, 60])
        #expect([49.9, 50].map { played.color(of: $0) } == ["green", "red"])
        #expect(played["health.level"] == "ok")
    }

    @Test(arguments: [("", 30.5), (#""min": 0, "max": 200,"#, 100), (#""min": 0,"#, 30)])
    func sharesGoByTheScaleOrElseByAllThePoints(ends: String, middle: Double) throws {
        let played = try Played(
            "stat",
            #"\#(targets("cpu")), "fieldConfig": {"defaults": {\#(ends) "thresholds": {"mode": "percentage", \#(Self.steps)}}}"#
        )
        #expect([middle - 0.1, middle].map { played.color(of: $0) } == ["green", "red"])
    }

    @Test func aStatWithoutColorsHasNone() throws {
        let keys = #""options": {"colorMode": "none"}, "fieldConfig": {"defaults": {"thresholds": {\#(Self.steps)}}}"#
        let played = try Played("stat", "\(targets("counter")), \(keys)")
        #expect(played["data.value"] == 4 && played.color(of: 4) == nil)
    }

    @Test func theConfigurationAddsATakeover() throws {
        let settings = Played.usualSettings + ", widgets: {d.1: {critical: '> 50', takeover: true}, d.2: {title: Gone}}"
        let played = try Played("stat", targets("cpu"), settings: settings)
        #expect(played["health.level"] == "critical")
        #expect(played.test.app.takeovers.alerts.value.count == 1)
        #expect(
            played.loaded.warnings.map { $0.contains(#""d.2" are not used, since no panel has that id"#) } == [true])
    }

    @Test func theConfigurationJudgesAColumn() throws {
        let settings = Played.usualSettings + ", widgets: {d.1: {overrides: [{name: Value, critical: '> 250'}]}}"
        #expect(
            try Played("table", targets("mem", keys: asTable), settings: settings)["data.note"].string?.contains(
                "critical") == true)
    }

    @Test func mappingsKeepTheirOrderAndNameWhatIsMissing() throws {
        let mappings = """
            [{"type": "value", "options": {"1": {"text": "Up", "color": "#73BF69", "index": 0}}},
             {"type": "range", "options": {"from": 0, "to": null, "result": {"text": "Other"}}},
             {"type": "special", "options": {"match": "null+nan", "result": {"text": "N/A"}}}]
            """
        let keys = #""fieldConfig": {"defaults": {"mappings": \#(mappings)}}"#
        let played = try Played("stat", "\(targets("one")), \(keys)")
        #expect(
            played["data.format.mappings"].each("text") == ["Up", "Other", "N/A"] && played.color(of: 1) == "green")
        let empty = try Played("stat", "\(targets("none")), \(keys)")
        #expect([empty["notes.empty"], empty["health.level"]] == ["N/A", "unknown"])
    }

    @Test(
        arguments: [
            ("s", ["unit": "seconds"]), ("ms", ["unit": "milliseconds"]),
            ("ops", ["unit": "short", "suffix": " ops/s"]),
            ("m", ["unit": "min"]), ("mbytes", ["unit": "MiB"]), ("currencyEUR", ["unit": "EUR"]),
            ("seconds", ["unit": "none", "suffix": " seconds"]), ("prefix:$", ["unit": "none", "prefix": "$"]),
        ] as [(String, JSON)])
    func unitsMeanWhatTheyDoInGrafana(unit: String, format: JSON) throws {
        #expect(
            try Played("stat", #"\#(targets("one")), "fieldConfig": {"defaults": {"unit": "\#(unit)"}}"#)["data.format"]
                == format)
    }

    @Test func aStatShowsALabel() throws {
        let options = #""options": {"reduceOptions": {"calcs": ["lastNotNull"], "fields": "/^version$/"}}"#
        #expect(try Played("stat", "\(targets("info", keys: asTable)), \(options)")["data.value"] == "1.10")
        #expect(
            try Played("singlestat", #"\#(targets("info", keys: asTable)), "tableColumn": "version""#)["data.value"]
                == "1.10")
        let named = try Played(
            "stat", #"\#(targets("info", keys: #""legendFormat": "v{{version}}""#)), "options": {"textMode": "name"}"#)
        #expect(named["data.format.mappings.0.text"] == "v1.10")
    }

    @Test func aStatOfATableReducesItsRowsOrShowsEach() throws {
        #expect(try Played("stat", "\(targets("mem", keys: asTable)), \(calculating("sum"))")["data.value"] == 500)
        let each = try Played(
            "bargauge", #"\#(targets("mem", keys: asTable)), "options": {"reduceOptions": {"values": true}}"#)
        #expect(each["data.figures"].each("name") == ["b", "c"])
    }

    @Test func aSingleStatTakesTheMeanAndItsOwnColors() throws {
        let keys = #""thresholds": "3, 5", "colors": ["green", "orange", "red"], "colorValue": true, "postfix": "s""#
        let played = try Played("singlestat", "\(targets("counter")), \(keys)")
        #expect(played["data.value"] == 4.75 && played["data.format.suffix"] == " s")
        #expect([2, 3, 5].map { played.color(of: $0) } == ["green", "orange", "red"])
    }

    @Test func aGaugeWithoutAnEndFitsItsPoints() throws {
        #expect(try Played("gauge", targets("counter"))["data.max"] == 8)
    }

    @Test func overridesRenameHideAndMoveSeries() throws {
        let overrides = """
            [{"matcher": {"id": "byName", "options": "a"}, "properties": [{"id": "displayName", "value": "First"}]},
             {"matcher": {"id": "byName", "options": "First"}, "properties": [{"id": "custom.transform", "value": "negative-Y"},
               {"id": "custom.stacking", "value": {"mode": "normal", "group": false}}]},
             {"matcher": {"id": "byFrameRefID", "options": "B"}, "properties": [{"id": "unit", "value": "bytes"}]},
             {"matcher": {"id": "byRegexp", "options": "/C/i"}, "properties": [{"id": "custom.hideFrom", "value": {"viz": true}}]}]
            """
        let defaults = #"{"custom": {"stacking": {"mode": "normal", "group": "A"}}}"#
        let played = try Played(
            "timeseries",
            #"\#(targets("cpu", "mem")), "fieldConfig": {"defaults": \#(defaults), "overrides": \#(overrides)}"#)
        #expect(try played.data == "First,b,b (2) / 1,10, / 5,20, / 3,60,200")
        #expect(played["data.looks"] == [["pile": "apart", "isBelow": true], [:], ["isRight": true]])
        #expect(played["data.right.format.unit"] == "bytes" && played.unsupported == [])
    }

    @Test func anOverrideIsForEverySeriesOfItsName() throws {
        let override =
            #"{"matcher": {"id": "byName", "options": "x"}, "properties": [{"id": "custom.axisPlacement", "value": "right"}]}"#
        let played = try Played(
            "timeseries",
            #"\#(targets("cpu", keys: #""legendFormat": "x""#)), "fieldConfig": {"overrides": [\#(override)]}"#)
        #expect(played["data.looks"] == [["isRight": true], ["isRight": true]])
    }

    @Test func anOldGraphHasItsAxesAndDrawsGapsAsZero() throws {
        let keys = """
            "yaxes": [{"format": "s", "min": "0"}, {"format": "percent"}], "nullPointMode": "null as zero", "stack": true,
            "seriesOverrides": [{"alias": "/b/", "yaxis": 2, "stack": false}], "thresholds": [{"value": 4, "colorMode": "critical", "op": "gt"}]
            """
        let played = try Played("graph", "\(targets("cpu")), \(keys)")
        #expect(
            [played["data.format.unit"], played["data.right.format.unit"], played["data.guides.0.from"]] == [
                "seconds", "percent", 4,
            ])
        #expect(played["data.looks.1"] == ["isRight": true, "isApart": true] && played["health.level"] == "ok")
        #expect(try played.client.pointValues("d.1").suffix(4) == [0, 1, 5, 3])
        #expect(try played.data == "a,b / 1,10 / 5,20 / 3,60")
    }

    @Test func onlyAQueryForAHeatmapIsAHistogram() throws {
        #expect(try Played("heatmap", targets("buckets", keys: #""format": "heatmap""#)).data == "1,+Inf / 2,3")
        #expect(try Played("heatmap", targets("buckets", keys: #""legendFormat": "{{le}}""#)).data == "1,+Inf / 2,5")
    }

    @Test func aTableKeepsItsLabelsAsText() throws {
        let played = try Played(
            "table", #"\#(targets("info", keys: asTable)), "fieldConfig": {"defaults": {"unit": "short"}}"#)
        #expect(try played.data == "__name__,port,version,Value / info,9100,1.10,1")
        #expect(played["data.columns"].each("numeric") == [false, false, false, false, true])
    }

    @Test func onlyAColoredCellHasItsColorsWhicheverOverrideGivesThem() throws {
        let overrides = """
            [{"matcher": {"id": "byRegexp", "options": "/Value/"}, "properties": [{"id": "thresholds", "value": {\(Self.steps)}}]},
             {"matcher": {"id": "byName", "options": "Value #B"}, "properties": [{"id": "custom.cellOptions", "value": {"type": "color-background"}}]}]
            """
        let defaults = #"{"thresholds": {"steps": [{"color": "green"}]}}"#
        let played = try Played(
            "table",
            #"\#(targets("cpu", "mem", keys: asTable)), "fieldConfig": {"defaults": \#(defaults), "overrides": \#(overrides)}"#
        )
        #expect(
            ["data.columns.2.format", "data.columns.3.format"].map { played.color(of: 200, in: $0) } == [nil, "red"])
        #expect(played["data.columns.3.format.isTinted"] == true && played.unsupported == [])
    }

    @Test func queriesWithoutNamesGetLetters() throws {
        let queries = #""targets": [{"expr": "cpu", \#(asTable)}, {"expr": "mem", \#(asTable)}]"#
        #expect(try Played("table", queries).data == "pod,Value #A,Value #B / a,3, / b,60,200 / c,,300")
    }

    @Test func anOldTableMergesItsQueriesAndTakesTheFirstStyle() throws {
        let styles =
            #"[{"pattern": "Value #A", "alias": "CPU", "type": "number", "unit": "s"}, {"pattern": "/.*/", "type": "number", "unit": "bytes"}]"#
        let played = try Played(
            "table",
            #"\#(targets("cpu", "mem", keys: asTable)), "transform": "table", "sort": {"col": 3, "desc": true}, "styles": \#(styles)"#
        )
        #expect(try played.data == "pod,CPU,Value #B / c,,300 / b,60,200 / a,3,")
        #expect(played["data.columns"].each("format").suffix(2).map { $0["unit"] } == ["seconds", "bytes"])
    }

    @Test(arguments: [
        (#"{"id": "merge"}"#, "pod,Value #A,Value #B / a,3, / b,60,200 / c,,300"),
        (#"{"id": "joinByField", "options": {"byField": "pod", "mode": "inner"}}"#, "pod,Value #A,Value #B / b,60,200"),
        (
            #"{"id": "seriesToColumns", "options": {"byField": "pod"}}, {"id": "organize", "options": {"excludeByName": {"Time 1": true, "Value #A": true, "pod": false}, "indexByName": {"pod": 1, "Value #B": 0}, "renameByName": {"Value #B": "Memory", "pod": ""}}}"#,
            "Memory,pod / ,a / 200,b / 300,c"
        ),
        (
            #"{"id": "merge"}, {"id": "filterFieldsByName", "options": {"include": {"pattern": "/#B/", "names": ["pod"]}}}"#,
            "pod,Value #B / a, / b,200 / c,300"
        ),
        (
            #"{"id": "merge"}, {"id": "calculateField", "options": {"mode": "binary", "binary": {"left": "Value #A", "operator": "/", "right": "Value #B"}}}"#,
            "pod,Value #A,Value #B,Value #A / Value #B / a,3,, / b,60,200,0.3 / c,,300,"
        ),
        (
            #"{"id": "merge"}, {"id": "sortBy", "options": {"sort": [{"field": "Value #B", "desc": true}]}}, {"id": "limit", "options": {"limitField": 1}}"#,
            "pod,Value #A,Value #B / c,,300"
        ),
        (
            #"{"id": "merge"}, {"id": "filterByValue", "options": {"type": "exclude", "filters": [{"fieldName": "Value #A", "config": {"id": "lower", "options": {"value": 10}}}]}}"#,
            "pod,Value #A,Value #B / b,60,200 / c,,300"
        ),
        (
            #"{"id": "merge"}, {"id": "renameByRegex", "options": {"regex": "Value #(.)", "renamePattern": "$1!"}}, {"id": "limit", "disabled": true, "options": {"limitField": 1}}"#,
            "pod,A!,B! / a,3, / b,60,200 / c,,300"
        ),
    ])
    func tablesAreTransformed(steps: String, table: String) throws {
        let played = try Played("table", #"\#(targets("cpu", "mem", keys: asTable)), "transformations": [\#(steps)]"#)
        #expect(try played.data == table)
        #expect(played.unsupported == [])
    }

    @Test(arguments: [
        (
            "table", #""format": "table""#,
            #"{"id": "groupBy", "options": {"fields": {"pod": {"operation": "groupby"}, "Value": {"operation": "aggregate", "aggregations": ["max", "lastNotNull"]}}}}"#,
            "pod,Value (max),Value (lastNotNull) / a,5,3 / b,60,60"
        ),
        ("table", #""instant": true"#, #"{"id": "labelsToFields"}, {"id": "merge"}"#, "Value,pod / 3,a / 60,b"),
        (
            "table", #""legendFormat": "{{pod}}""#, #"{"id": "reduce", "options": {"reducers": ["mean", "sum"]}}"#,
            "Field,Mean,Total / a,3,9 / b,30,90"
        ),
        (
            "timeseries", #""range": true"#,
            #"{"id": "calculateField", "options": {"alias": "All", "reduce": {"reducer": "mean"}, "replaceFields": true}}"#,
            "All / 5.5 / 12.5 / 31.5"
        ),
    ])
    func seriesAreTransformed(type: String, keys: String, steps: String, table: String) throws {
        #expect(try Played(type, #"\#(targets("cpu", keys: keys)), "transformations": [\#(steps)]"#).data == table)
    }
}
