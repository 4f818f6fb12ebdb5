import Testing
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineTesting

@Suite struct TrendTests {
    func push(_ values: [Int], every step: Duration, to test: TestWall) {
        for value in values {
            test.wait(step)
            test.push(["value": .integer(value)], to: "a")
        }
    }

    @Test func aSparklineStartsFromHistoryAndGrows() throws {
        let test = try TestWall(widgets: "{id: a, type: number}")
        push([1, 2], every: .seconds(1), to: test)
        let client = test.open()
        push([4], every: .seconds(1), to: test)
        #expect(try client.pointValues("a") == [1, 2, 4])
        #expect(try client.state("a", "data.change") == 1)
    }

    @Test func aJobThatSaysItRoseFromZeroIsNotComparedWithItsLastPush() throws {
        let test = try TestWall(widgets: "{id: a, type: number}")
        test.push(["last": 0], to: "a")
        push([40, 20], every: .seconds(1), to: test)
        #expect(try test.open().state("a", "data.change") == nil)
    }

    @Test func forgettingHistoryClearsOpenPagesToo() throws {
        let test = try TestWall(widgets: "{id: a, type: number, change: 1h}")
        push([1, 2], every: .seconds(10), to: test)
        let client = test.open()
        try test.result(of: test.wall.forgetHistory(of: try #require(test.wall.widget("a"))))
        #expect(try client.pointValues("a") == [2])
        #expect(try client.state("a", "data.change") == nil)
    }

    @Test func theRangesOfDatedRowsAreThoseRows() throws {
        let day = 86_400_000
        let rows = (1...30).map {
            ["day": .integer(TestWall.startTime - (31 - $0) * day), "kWh": .integer($0)] as JSON
        }
        let test = try TestWall(
            widgets: "{id: a, type: chart, source: {type: http, url: 'http://test/'}}",
            replies: ["http://test/": .array(rows)])
        let client = test.open("/boards/main/a")
        let download = try client.output("downloads", of: "widgetDetail")[0]?["url"]
        #expect(download == .string("api/widgets/a/history?from=\(TestWall.startTime - 30 * day)&format=csv"))
        try client.send("selectRange", "7d", to: "widgetDetail")
        test.wait(.zero)
        let expected = rows.suffix(7).map { [$0["day"] ?? nil, $0["kWh"] ?? nil] as JSON }
        #expect(try client.output("points", of: "widgetDetail") == .array(expected))
    }

    @Test func historyTakesOverWhereAChartsOwnPointsEnd() throws {
        let test = try TestWall(widgets: "{id: a, type: chart}")
        for hour in 1...10 {
            test.wait(.seconds(3600))
            test.push(["points": [[.integer(test.clock.now() - 1000), .integer(hour)]]], to: "a")
        }
        let points = try test.open("/boards/main/a?range=24h").output("points", of: "widgetDetail").array ?? []
        #expect(points.map { $0[1]?.int } == Array(1...10))
        #expect(points.last?[0] == .integer(test.clock.now() - 1000))
    }

    @Test func barsByCategoryOfferNoPast() throws {
        let test = try TestWall(widgets: "{id: a, type: chart}")
        test.push(["items": [["label": "Oslo", "value": 1]]], to: "a")
        let client = test.open("/boards/main/a")
        #expect(try client.output("ranges", of: "widgetDetail").each("id") == ["live"])
        #expect(try client.output("downloads", of: "widgetDetail") == [])
    }

    @Test func theRangeIsPartOfTheRoute() throws {
        let test = try TestWall(widgets: "{id: a, type: number}")
        let client = test.open("/boards/main/a")
        try client.send("selectRange", "7d", to: "widgetDetail")
        #expect(client.route == "/boards/main/a?range=7d")
        #expect(try test.open(client.route).output("range", of: "widgetDetail") == "7d")
        try client.navigate(to: "/boards/main/a")
        #expect(try client.output("range", of: "widgetDetail") == "live")
        try client.back()
        #expect(client.route == "/boards/main")
    }

    @Test func aChangeCanLookBack() throws {
        let test = try TestWall(widgets: "{id: a, type: number, change: 150m}")
        push([1, 100, 120, 150], every: .seconds(3600), to: test)
        #expect(try test.open().state("a", "data.change") == 0.5)
    }

    @Test(arguments: ["{id: a, type: chart}", "{id: a, type: chart, range: 1h}"])
    func aNewPointOnALongChartIsSentAlone(widget: String) throws {
        let test = try TestWall(widgets: widget)
        push(Array(1...600), every: .seconds(10), to: test)
        push(Array(1...600), every: .seconds(2), to: test)
        var events: [MemoryStream.Event] = []
        let stream = MemoryStream { events.append($0) }
        try test.hub.open(Request(target: "/live")).openStream?(stream)
        test.wait(.zero)
        events = []

        push([7, 8], every: .seconds(20), to: test)
        let points = events.filter { $0.data["name"] == "points" }
        #expect(points.map(\.name) == ["append", "append"])
        #expect(points.map { $0.data["value"]?.array?.map { $0[1] } } == [[7], [8]])
    }

    @Test func aChartWithARangeForgetsWhatIsOlderAndStaysShort() throws {
        let test = try TestWall(widgets: "{id: a, type: chart, range: 1h}")
        let client = test.open()
        push([1, 2, 3], every: .seconds(2000), to: test)
        #expect(try client.pointValues("a") == [2, 3])
        push(Array(1...1200), every: .seconds(1), to: test)
        #expect(try client.pointValues("a").count <= 1000)
        #expect(try client.pointValues("a").last == 1200)
    }

    @Test func aSilenceLeavesAGap() throws {
        let test = try TestWall(widgets: "{id: a, type: chart, stale-after: 10s}")
        push([1, 2], every: .seconds(5), to: test)
        push([3], every: .seconds(60), to: test)
        #expect(try test.open().pointValues("a") == [1, 2, nil, 3])
    }

    @Test func seriesThatASourceSuppliesShareRowsAndKeepTheirGaps() throws {
        let start = TestWall.startTime
        let series: JSON = [
            ["name": "x", "points": [[.integer(start), 1], [.integer(start + 1000), nil]]],
            ["name": "y", "points": [[.integer(start + 1000), 5]]],
        ]
        let test = try TestWall(widgets: "{id: a, type: chart}")
        test.push(["series": series], to: "a")
        #expect(
            try test.open().output("points", of: "chart") == [
                [.integer(start), 1, nil], [.integer(start + 1000), nil, 5],
            ])
    }

    @Test func manyPointsAreThinnedAndKeepTheirEnds() throws {
        let test = try TestWall(widgets: "{id: a, type: chart}")
        test.push(["points": .array((0..<2000).map(JSON.integer))], to: "a")
        let values = try test.open().pointValues("a")
        #expect((500...1000).contains(values.count))
        #expect([values.first, values.last] == [0, 1999])
    }

    @Test func theLargerViewOffersRangesOfBoundedSize() throws {
        let test = try TestWall(widgets: "{id: a, type: gauge, unit: kW}")
        push(Array(1...3000), every: .seconds(1), to: test)
        let client = test.open("/boards/main/a")
        #expect(try client.output("ranges", of: "widgetDetail").each("id") == ["live", "1h", "6h", "24h", "7d", "30d"])
        try client.send("selectRange", "1h", to: "widgetDetail")
        test.wait(.seconds(1))
        #expect((500...1000).contains(try client.output("points", of: "widgetDetail").array?.count ?? 0))
        let summary = try client.output("summary", of: "widgetDetail")
        #expect([summary["min"], summary["max"]] == [1, 3000])
        #expect(abs((summary["mean"]?.double ?? 0) - 1500.5) < 0.001)
        #expect(try client.output("chart", of: "widgetDetail")["format"] == ["unit": "kW"])
        #expect(throws: (any Error).self) { try client.send("selectRange", "1y", to: "widgetDetail") }
    }

    @Test func checksGainUptimeAndOneThatIsDownAffectsOnlyItself() throws {
        func check(_ name: String) -> String { "{name: \(name), type: check, url: 'http://test/\(name)', every: 1m}" }
        let test = try TestWall(
            widgets: "{id: a, type: status, checks: [\(check("web")), \(check("db"))]}",
            replies: ["http://test/web": 1, "http://test/db": 1])
        test.wait(.seconds(150))
        test.web.replies["http://test/db"] = nil
        test.wait(.seconds(60))
        let checks = try test.open().state("a", "data.checks")
        #expect(checks.each("level") == ["ok", "critical"])
        #expect(checks.each("uptime") == [100, 75])
        #expect(checks[1]?["strip"]?.array?.suffix(2) == [nil, 0.75])
    }
}
