import Testing
import VitrineFormats
import VitrineJSON

@Suite struct GrafanaOverrideTests {
    /// Each override is a pattern, with its properties.
    private func played(
        _ type: String = "timeseries", _ queries: String = targets("cpu"), defaults: JSON = [:],
        overrides: KeyValuePairs<String, JSONObject>
    ) throws -> Played {
        let all = overrides.map { pattern, properties -> JSON in
            [
                "matcher": ["id": "byRegexp", "options": .string(pattern)],
                "properties": .array(properties.map { ["id": .string($0), "value": $1] }),
            ]
        }
        let config: JSON = ["defaults": defaults, "overrides": .array(all)]
        return try Played(type, #"\#(queries), "fieldConfig": \#(config.text)"#)
    }

    private let disks = """
        "targets": [{"expr": "a", "legendFormat": "{{device}} read"}, {"expr": "b", "legendFormat": "{{device}} busy"}]
        """

    @Test func twoUnitsGetAnAxisEachWhereNoSeriesHasThePanelsOwn() throws {
        let played = try played(
            "timeseries", disks, defaults: ["min": 0],
            overrides: ["/ read/": ["unit": "Bps"], ".*busy": ["unit": "percentunit"]])
        #expect([played["data.format.unit"], played["data.right.format.unit"]] == ["Bps", "percentunit"])
        #expect([played["data.min"], played["data.right.min"]] == [0, 0])
        #expect(played["data.looks"] == [[:], ["isRight": true]] && played.unsupported == [])
    }

    @Test(arguments: ["/^ read/", "/sda read/", "/.+ read/", "/^(?!sda).* read/"])
    func aSeriesThatAnOverrideMayMissKeepsThePanelsUnit(pattern: String) throws {
        let played = try played(
            "timeseries", disks, defaults: ["unit": "s"],
            overrides: [pattern: ["unit": "Bps"], "/busy/": ["unit": "Bps"]])
        #expect([played["data.format.unit"], played["data.right.format.unit"]] == ["seconds", "Bps"])
    }

    @Test(
        arguments: [
            ("max", 5), ("decimals", 3), ("mappings", [["type": "value", "options": ["1": ["text": "Up"]]]]),
            ("custom.scaleDistribution", ["type": "log"]), ("noValue", "0"), ("color", ["mode": "thresholds"]),
        ] as [(String, JSON)])
    func whatOneSeriesOfAnAxisCannotHaveIsReported(id: String, value: JSON) throws {
        let unsupported = try played(overrides: ["a": [id: value]]).unsupported
        #expect(unsupported.map { $0.hasPrefix("the override \(id):") } == [true])
    }

    @Test func aLaterOverrideGivesASeriesThePanelsUnitBack() throws {
        let played = try played(defaults: ["unit": "s"], overrides: ["/a|b/": ["unit": "bytes"], "a": ["unit": "s"]])
        #expect(played["data.looks"] == [[:], ["isRight": true]])
    }

    @Test func anOverrideThatRepeatsItsAxisLosesNothing() throws {
        let played = try played(
            defaults: ["min": 0],
            overrides: ["a": ["min": 0], "b": ["unit": "s", "max": 9], "c": ["unit": "s", "max": 9]])
        #expect(played["data.right.max"] == 9 && played.unsupported == [])
        #expect(
            try self.played(overrides: ["b": ["unit": "s", "max": 9], "c": ["unit": "s", "max": 1]]).unsupported.count
                == 1)
    }

    @Test func aSeriesOwnThresholdsMatterOnlyWhereTheyAreDrawn() throws {
        let own: JSONObject = ["thresholds": ["steps": [["color": "red"]]]]
        #expect(try played(overrides: ["a": own]).unsupported == [])
        #expect(
            try played(defaults: ["custom": ["thresholdsStyle": ["mode": "line"]]], overrides: ["a": own]).unsupported
                != [])
    }

    @Test(
        arguments: [
            ("stat", targets("cpu"), "data.figures.0.format"),
            ("table", targets("cpu", keys: asTable), "data.columns.2.format"),
        ] as [(String, String, FieldPath)])
    func mappingsAndTheTextForNoValueOutlastEachOther(type: String, queries: String, path: FieldPath) throws {
        let up: JSONObject = ["mappings": [["type": "value", "options": ["1": ["text": "Up"]]]]]
        let blank: JSONObject = ["noValue": "None"]
        for (usual, own) in [(up, blank), (blank, up)] {
            let played = try played(type, queries, defaults: .object(usual), overrides: ["a|Value": own])
            #expect(played[path]["mappings"]?.each("text") == ["Up", "None"] && played.unsupported == [])
        }
    }

    @Test func anUnknownSchemeAndTheUnitOfAHistogramsCellsAreReported() throws {
        #expect(
            try played("stat", defaults: ["color": ["mode": "continuous-viridis"]], overrides: [:]).unsupported
                == [#"the color scheme "continuous-viridis""#])
        let cells = #""options": {"cellValues": {"unit": "percentunit", "decimals": 1}}"#
        let histogram = try Played("heatmap", "\(targets("buckets", keys: #""format": "heatmap""#)), \(cells)")
        #expect(histogram.unsupported == [#"the unit "percentunit" of its cells"#])
        let plain = try Played("heatmap", "\(targets("cpu")), \(cells)")
        #expect(plain["data.format"] == ["unit": "percentunit", "decimals": 1] && plain.unsupported == [])
    }
}
