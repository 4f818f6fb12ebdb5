import Testing
import VitrineJSON
import VitrineTesting

@Suite struct RangeTests {
    static let noon = time("2026-03-20T12:00Z") / 1000
    static let sales = """
        day,region,sales
        17/03/2026,North,1.10
        19/03/2026,North,2
        20/03/2026,South,3
        01/04/2026,South,4
        02/04/2026,South,5
        """

    private func chart(_ query: String, _ keys: String = "") -> String {
        "id: c, type: chart, source: {<<: *prom, query: '\(query)', \(keys)}"
    }

    private func sheet(_ widget: String, keys: String = "range: 2d") throws -> Fleet {
        try Fleet(
            "\(keys), widgets: [{id: w, \(widget), source: sales}]",
            more: "sources: {sales: {type: http, url: 'http://test/a.csv'}},"
        ) {
            $0.test.web.texts["http://test/a.csv"] = Self.sales
        }
    }

    @Test(arguments: [
        ("now-5m", "", 15, "15s 60s 300s 15000"), ("now-6h", "", 30, "30s 60s 21600s 30000"),
        ("now-24h", "", 120, "120s 135s 86400s 120000"), ("now-7d", "", 1200, "1200s 1215s 604800s 1200000"),
        ("now-6h", "step: 2m", 120, "120s 480s 21600s 120000"),
        ("now-5m", "scrape-interval: 1m", 60, "60s 240s 300s 60000"),
        ("now/d", "", 120, "120s 135s 46800s 120000"),
    ])
    func aChartFollowsTheRangeWithGrafanasIntervals(from: String, keys: String, step: Int, query: String) throws {
        let fleet = try Fleet(
            widgets: chart("$__interval $__rate_interval $__range $__interval_ms", keys), variables: "{}",
            keys: "range: 1h")
        _ = fleet.open("from=\(from)")
        #expect(fleet.queries == [query])
        #expect((fleet.asked[0]["step"], fleet.asked[0]["end"]) == ("\(step)", "\(Self.noon)"))
    }

    @Test func aRangeInThePastIsFetchedOnceAndIsNeverStale() throws {
        let number = "id: n, type: number, history: false, stale-after: 1m, source: {<<: *prom, query: n}"
        let fleet = try Fleet(widgets: chart("c"), number, variables: "{}", keys: "range: 1h")
        let client = fleet.open()
        try fleet.send("setRange", ["from": "now-1d/d", "to": "now-1d/d"], from: client)
        fleet.test.wait(.seconds(3600))
        let end = time("2026-03-19T22:59:59Z") / 1000
        #expect(fleet.asked.dropFirst(2).map { $0["end"] ?? $0["time"] } == ["\(end)", "\(end)"])
        #expect(try client.controls("range")["isLive"] == false)
        #expect(try client.state("n", "health") == ["level": "ok", "stale": false, "error": nil])
        #expect(try client.state("c", "data.until") == .integer(end * 1000 + 999))

        fleet.test.wait(.seconds(11 * 3600))
        #expect(fleet.asked.dropFirst(4).map { $0["end"] ?? $0["time"] } == ["\(end + 86_400)", "\(end + 86_400)"])
        try fleet.send("goLive", nil, from: client)
        #expect(try client.controls("range")["title"] == "Last hour")
    }

    @Test func aFigureForNowIsSharedByEveryLiveRange() throws {
        let fleet = try Fleet(
            widgets: "id: n, type: number, source: {<<: *prom, query: n}", variables: "{}", keys: "range: 1h")
        _ = ["from=now-5m", "from=now/d"].map(fleet.open)
        #expect(fleet.queries == ["n"])
    }

    @Test func aWidgetKeepsARangeOfItsOwnAndSaysSo() throws {
        let own = "id: w, type: chart, range: 24h, source: {<<: *prom, query: w}"
        let fleet = try Fleet(widgets: own, chart("c", "range: 2h"), variables: "{}", keys: "range: 1h")
        let client = fleet.open("from=now-1d/d&to=now-1d/d")
        #expect(fleet.asked.compactMap { $0["start"] }.sorted() == [86_400, 7200].map { "\(Self.noon - $0)" })
        #expect(try [client.state("w", "remark"), client.state("c", "remark")] == ["Last 24 hours", "Last 2 hours"])
    }

    @Test(arguments: ["from=yesterday", "from=now&to=now-1h", "from=now-99999999999d", "to=2026-02-31"])
    func aRangeThatCannotBeReadGivesTheDefaultAndANotice(query: String) throws {
        let client = try Fleet("range: 1h").open(query)
        #expect(try client.controls("range")["title"] == "Last hour")
        #expect(try client.notices.count == 1)
    }

    @Test func recordedHistoryFollowsTheRange() throws {
        let fleet = try Fleet("range: 1h, widgets: [{id: p, type: chart}]")
        for value in 1...4 {
            fleet.test.push(["value": .integer(value)], to: "p")
            fleet.test.wait(.seconds(1500))
        }
        #expect(try fleet.open().pointValues("p") == [3, 4])
        #expect(try fleet.open("from=now-3h").pointValues("p") == [1, 2, 3, 4])
        let past = fleet.open("from=now-3h&to=now-1h")
        #expect(try past.pointValues("p") == [1, 2])
        #expect(try past.state("p", "remark") == "Now")
    }

    @Test func datedRowsFollowTheRangeAsItMoves() throws {
        let fleet = try sheet("type: table")
        let client = fleet.open()
        let days = { try client.output("page", of: "table")["rows"]?.each("cells").map { $0[0] } }
        #expect(try days() == ["19/03/2026", "20/03/2026"])
        #expect(try client.state("w", "data.note") == "2 of 5 rows are in this range")
        fleet.test.web.failure = Fleet.Outage()
        fleet.test.wait(.seconds(40 * 3600))
        #expect(try days() == ["20/03/2026"])
    }

    @Test func datedRowsInThePastAreNotPolledAgain() throws {
        let fleet = try sheet("type: chart, history: false, series-by: none")
        let client = fleet.open("from=2026-03-17&to=2026-03-19")
        fleet.test.wait(.seconds(3600))
        #expect(try client.pointValues("w") == [1.1, 2])
        #expect(try client.state("w", "health.stale") == false)
        #expect(fleet.test.web.requests.count == 1)
        #expect(try fleet.open("from=2020-01-01&to=2020-01-02").state("w", "phase") == "empty")
    }

    @Test func aFigureFromRowsIsTheLastAtTheEndOfAPastRange() throws {
        let fleet = try sheet("type: number, value: -1.sales")
        #expect(try fleet.open().state("w", "data.value") == 5)
        #expect(try fleet.open("from=2026-03-18&to=2026-03-19").state("w", "data.value") == 2)
    }

    @Test(arguments: [("> 50", "ok"), ("> 2", "critical")])
    func aChartsCurrentPointIsJudgedThoughItIsOlderThanTheRange(critical: String, level: String) throws {
        let fleet = try sheet("type: chart, series-by: none, critical: '\(critical)'", keys: "range: 6h")
        fleet.test.wait(.seconds(2 * 86_400))
        let client = fleet.open()
        #expect(try client.pointValues("w") == [])
        #expect(try client.state("w", "health.level") == .string(level))
    }

    @Test func aLargerViewOfThePastSaysSo() throws {
        let fleet = try sheet("type: number, value: -1.sales")
        let client = fleet.test.open("/boards/fleet/w?from=2026-03-18&to=2026-03-19")
        #expect(try client.output("state", of: "widgetDetail")["asOf"] == moment("2026-03-19T22:59:59.999Z"))
        #expect(try client.output("summary", of: "widgetDetail") == nil)
    }

    @Test func aFaultFromBeforeTheRangeStillCounts() throws {
        let fleet = try sheet("type: list, label: region, value: sales, date: day, critical: '< 2'")
        #expect(try fleet.open().state("w", "health.level") == "critical")
    }

    @Test func aFilterLeavesEachColumnAsTheWholeFileSettlesIt() throws {
        let variables = "variables: {region: {source: sales, field: region}}"
        let chart = try sheet("type: chart, filter: {region: $region}, range: none", keys: variables + ", range: 2d")
        let points = try chart.open("var-region=South").output("points", of: "widget:w").array ?? []
        #expect(points.map { $0[0] } == ["2026-03-20", "2026-04-01", "2026-04-02"].map(moment))
        let number = try sheet("type: number, value: -1.sales, filter: {region: $region}", keys: variables)
        #expect(try number.open().state("w", "data.value") == 2)
        #expect(number.test.web.requests.count == 1)
    }
}

extension Fleet {
    struct Outage: Error {}
}
