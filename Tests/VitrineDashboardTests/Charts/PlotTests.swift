import Testing
import VitrineJSON
import VitrineSupport

struct PlotTests {
    private func rows(_ count: Int, _ cells: (Int) -> String) -> String {
        (0..<count).map { "\(time("2026-03-20T00:00Z") + $0 * 1000),\(cells($0))" }.joined(separator: " / ")
    }

    @Test func aThinnedStackNeverHasAHeightThatItDidNotHave() throws {
        let card = try Card(
            "type: chart, stack: true",
            csv: "time,a,b / " + rows(5000) { $0 == 77 ? "50,50" : "\($0 % 10),\(9 - $0 % 10)" })
        #expect(Set(card.points.map { ($0[1]?.int ?? 0) + ($0[2]?.int ?? 0) }) == [9, 100])
    }

    @Test func thresholdsAndUnitsBelongToAnAxis() throws {
        let keys =
            "type: chart, unit: bytes, critical: '> 10', right: {unit: percent}, overrides: [{name: b, axis: right}]"
        let card = try Card(keys, csv: "day,a,b / 2026-03-01,5,80")
        #expect(card.level == "ok")
        #expect(try card.data()["columns"]?.each("unit") == [nil, "bytes", "percent"])
    }

    @Test func aLegendOfHistoryCountsEverySample() throws {
        let card = try Card(pushed: "type: chart, range: 1h, legend-figures: [last, min, mean, max, sum]")
        for value in [1, 1, 1, 9, 3] { card.push(["value": .integer(value)]) }
        card.test.wait(.seconds(60))
        #expect(try card.client.output("figures", of: "widget:a") == [["value", 3, 1, 3, 9, 15]])
    }

    @Test func bucketsAreTakenApartSortedAndAddedUp() throws {
        let buckets: [(JSON, [Double?])] = [
            (["le": "+Inf", "pod": "a"], [9, 9]), (["le": "10", "pod": "a"], [7, nil]),
            (["le": "2", "pod": "a"], [3, 4]),
            (["le": "2.0", "pod": "b"], [1, 0.3]), (["le": "+Inf", "pod": "b"], [1, 0.1 + 0.2]),
        ]
        let card = try Card(
            "type: heatmap, unit: seconds", prometheus: "query: q, range: 1m, step: 1m", answers: ["q": buckets])
        #expect(
            [card["data.series"], card["data.bucketFormat"], card["data.format"]] == [
                ["2", "10", "+Inf"], ["unit": "seconds"], [:],
            ])
        #expect(
            try card.data()["rows"]?.array?.map { Array($0.array?.dropFirst() ?? []) } == [[4, 4, 2], [4.3, nil, 5]])
    }

    @Test func aTimelineJudgesTheStateThatHoldsAndKeepsItsWords() throws {
        let log = "time,service,state / 2026-03-20 08:00,db,down / 2026-03-20 09:00,api,up / 2026-03-20 11:00,api,Up"
        let card = try Card("type: timeline", csv: log)
        #expect([card.level, card["data.note"]] == ["critical", "db is critical"])
        #expect(try card.data()["rows"]?[0] == [moment("2026-03-20T08:00Z"), "down", nil])
        #expect(try Card("type: timeline, critical: '== jammed'", csv: log).level == "ok")
    }

    @Test func oneServicesRecoveryNeverHidesAnothersFault() throws {
        let rows = ["web,up,a", "db,down,b", "cache,up,c", "web,up,d"].enumerated().map { "2026-03-20 0\($0):00,\($1)" }
            .joined(separator: " / ")
        #expect(try Card("type: timeline", csv: "time,service,state,note / " + rows)["data.note"] == "db is critical")
        #expect(try Card("type: timeline", csv: "time,pump,state,note / " + rows).error.contains("series-by: pump"))
        #expect(try Card("type: timeline", csv: "time,check,outcome,by / " + rows).error.contains("column of states"))
    }

    @Test(arguments: [("down / 2026-03-20 11:05,up", "ok"), ("running / 2026-03-20 11:06,", "unknown")])
    func theLastRowOfALogIsItsState(rows: String, level: String) throws {
        #expect(try Card("type: timeline", csv: "time,state / 2026-03-20 11:05," + rows).level == .string(level))
    }

    @Test(arguments: ["", ", critical: '== false'", ", critical: '!= true'", ", critical: '== 0'"])
    func trueAndFalseAreJudgedAndRecorded(keys: String) throws {
        let card = try Card(pushed: "type: timeline" + keys)
        card.push(["up": true])
        #expect(card.level == "ok")
        card.push(["up": false])
        #expect(card.level == "critical")
        #expect(try card.client.pointValues("a") == [1, 0])
    }

    @Test func aStackIsBridgedOnlyWhereItsSeriesHaveTimesOfTheirOwn() throws {
        let days = "day,shop,sales / 2026-03-01,a,1 / 2026-03-01,b,1 / 2026-03-02,a,1 / 2026-03-03,a,1 / 2026-03-03,b,1"
        #expect(try Card("type: chart, stack: true", csv: days)["data.joinsGaps"] == nil)
        let sensors = "time,sensor,watts / " + rows(10) { $0 % 2 == 0 ? "a,1" : "b,2" }
        #expect(try Card("type: chart, stack: true", csv: sensors)["data.joinsGaps"] == true)
    }

    @Test func theHistogramsOfTwoQueriesAreAddedUp() throws {
        let answers: [String: [(JSON, [Double?])]] = [
            "q": [(["le": "1"], [10]), (["le": "+Inf"], [15])], "r": [(["le": "1"], [7]), (["le": "+Inf"], [8])],
        ]
        let card = try Card(
            "type: heatmap", prometheus: "queries: [{query: q}, {query: r}], range: 1m, step: 1m", answers: answers)
        #expect(card.points.last == [moment("2026-03-20T12:00Z"), 17, 6])
    }

    @Test func aBriefFaultOutlastsThinningAndALongStateStaysWhole() throws {
        let csv =
            "time,state / " + rows(6000) { $0 == 1234 ? "down" : $0 >= 3000 ? "idle" : $0 % 2 == 0 ? "busy" : "idle" }
        let card = try Card("type: timeline", csv: csv)
        let words = card["data.format.mappings"].each("text")
        let states = card.points.map { words[$0[1]?.int ?? 0] }
        #expect(states.count <= 1000)
        #expect(states.count { $0 == "down" } == 1)
        #expect(zip(card.points, states).allSatisfy { $0[0]?.int ?? 0 < time("2026-03-20T00:50Z") || $1 == "idle" })
    }

    @Test func theStateFromBeforeARangeReachesIntoIt() throws {
        let fleet = try Fleet(
            "range: 1h, widgets: [{id: a, type: timeline, source: {type: http, url: 'http://test/log'}}]"
        ) {
            $0.test.web.replies["http://test/log"] = [
                ["time": "2026-03-01T00:00Z", "state": "up"], ["time": "2026-03-02T00:00Z", "state": "down"],
            ]
        }
        let client = fleet.open()
        #expect(try client.state("a", "health.level") == "critical")
        #expect(try client.pointValues("a") == [1])
    }

    @Test func everyPushIsAnEventWithOnlyItsOwnWordsAndTime() throws {
        let card = try Card(pushed: "type: chart, events: deploys")
        let start = card.test.clock.now()
        for push in [["text": "v1", "time": "2026-03-20 09:00"], ["value": "v2"], ["text": "v3"]] as [JSONObject] {
            card.test.push(push, to: "deploys")
            card.test.wait(.seconds(1))
        }
        let events = try card.client.output("events", of: "widget:a")
        #expect(events.each("text") == ["v1", "v2", "v3"])
        #expect(events.each("time") == [moment("2026-03-20T09:00Z"), .integer(start + 1000), .integer(start + 2000)])

        _ = card.test.pushed.forget("deploys").subscribe()
        card.test.wait(.seconds(1))
        #expect(try card.client.output("events", of: "widget:a") == [])
    }

    @Test func onlyTheLatestEventsAreKept() throws {
        let card = try Card(pushed: "type: chart, events: deploys")
        for count in 1...205 {
            card.test.push(["value": .integer(count)], to: "deploys")
            card.test.wait(.seconds(1))
        }
        #expect(try card.client.output("events", of: "widget:a").each("text") == (6...205).map { .string("\($0)") })
    }

    @Test(arguments: [
        ("type: chart, scale: log, min: 0", "only figures above zero"),
        ("type: chart, stack: maybe", "true, false or percent"),
        ("type: chart, right: {unit: percent}", "no series is on it"),
        ("type: chart, overrides: [{color: red}]", "either"),
        ("type: chart, overrides: [{name: a, color: 'url(x)'}]", "a color such as"),
        ("type: number, mappings: {'5..1': Odd}", "a range such as"), ("type: number, rows: a", "it needs \"reduce\""),
        ("type: number, reduce: sum, change: 1h", "one picked figure"),
        ("type: table, columns: [{value: a, link: 'javascript:{a}'}]", "must start with http"),
        ("type: chart, source: {type: prometheus, url: 'http://test'}", "it needs a \"query\""),
        ("type: chart, source: {type: prometheus, url: 'http://test', query: a, queries: [{query: b}]}", "in each of"),
    ])
    func aMistakeNamesItsCause(keys: String, cause: String) {
        let error = #expect(throws: (any Error).self) { try Card(pushed: keys) }
        #expect(error.map { "\($0)" }?.contains(cause) == true)
    }
}
