import Testing
import VitrineJSON

struct FigureTests {
    private static let ledger =
        "date,kind,amount / 2026-03-03,rent,£900.00 / 2026-03-02,food,£0.10 / 2026-03-01,food,£0.20"
    private static let hosts: [(JSON, [Double?])] = [
        (["host": "a"], [4, nil, 1, 7]), (["host": "b"], [2, 3, nil, nil]),
    ]

    private func ranged(_ widget: String) throws -> Card {
        try Card(widget, prometheus: "query: q, range: 3m, step: 1m", answers: ["q": Self.hosts])
    }

    @Test(
        arguments: [
            ("current", 7, nil), ("last", 7, 3), ("first", 4, 2), ("min", 1, 2), ("mean", 4, 2.5), ("max", 7, 3),
            ("sum", 12, 5),
            ("count", 3, 2), ("spread", 6, 1), ("change", 3, 1),
        ] as [(String, JSON, JSON)])
    func aReducerSkipsWhatIsMissing(reducer: String, a: JSON, b: JSON) throws {
        #expect(try ranged("type: number, each: true, reduce: \(reducer)").figures == [["a", a], ["b", b]])
    }

    @Test(arguments: ["number", "gauge", "bars", "pie", "chart"])
    func theLastFigureOfAStoppedSeriesIsNotWell(type: String) throws {
        #expect(try ranged("type: \(type), reduce: last, critical: '> 50'").level == "unknown")
        #expect(try ranged("type: \(type), reduce: max, critical: '> 50'").level == "ok")
        #expect(try ranged("type: \(type), reduce: sum, critical: '> 10'").level == "critical")
    }

    @Test func aColumnIsReducedWholeOrByLabel() throws {
        let total = try Card("type: number, value: amount, reduce: sum", csv: Self.ledger)
        #expect([total["data.value"], total["data.format.unit"], total["data.caption"]] == [900.3, "£", "Sum"])
        #expect(try Card("type: number, value: amount, reduce: count", csv: Self.ledger)["data.format"] == [:])
        let latest = try Card("type: bars, label: kind, reduce: last, order: name", csv: Self.ledger)
        #expect(latest.figures == [["food", 0.1], ["rent", 900]])
    }

    @Test func labelsAreAddedUpInAnyCaseAndABlankIsOwnedUpTo() throws {
        let card = try Card("type: bars, label: kind, reduce: sum", csv: "kind,amount / Rent,5 / RENT,2 / Rent,n/a")
        #expect([.array(card.figures), card["data.note"]] == [[["Rent", 7]], "1 without a value"])
    }

    @Test func aSumIsOfAllRowsThoughTheyLookLikeSeries() throws {
        let csv = "date,shop,amount / 2026-03-01,a,10 / 2026-03-01,b,200 / 2026-03-02,a,20 / 2026-03-02,b,300"
        #expect(try Card("type: number, value: amount, reduce: sum", csv: csv)["data.value"] == 530)
    }

    @Test func aSumWithoutARangeNeedsNoDatesAndLeavesOutATotal() throws {
        #expect(
            try Card("type: number, reduce: sum", csv: "date,n / 2026-03-01,1 / ,2 / 2026-03-03,4 / 2026-03-04,8")[
                "data.value"] == 15)
        #expect(
            try Card("type: number, reduce: sum", csv: "kind,n / food,1200 / rent,300 / ,40 / Total,1540")["data.value"]
                == 1540)
    }

    @Test func rowsGoByTheirDatesWhereverThoseStand() throws {
        let rows: JSON = [
            ["title": "new", "date": "2026-03-19", "kind": "x", "n": 1],
            ["title": "undated", "date": nil, "kind": "x", "n": 20],
            ["title": "old", "date": "2025-03-01", "kind": "x", "n": 300],
        ]
        let keys = ["reduce: sum", "reduce: last", "reduce: sum, label: kind"]
        let widgets = keys.enumerated().map {
            "{id: w\($0), type: number, value: n, \($1), source: {type: http, url: 'http://test/r'}}"
        }
        let fleet = try Fleet("range: 7d, widgets: [\(widgets.joined(separator: ", "))]") {
            $0.test.web.replies["http://test/r"] = rows
        }
        let client = fleet.open()
        #expect(try ["w0", "w1"].map { try client.state($0, "data.value") } == [1, 1])
        #expect(
            try [client.state("w2", "data.figures.0.value"), client.state("w2", "data.note")] == [1, "1 of 2 rows"])
    }

    @Test func aLabelsCurrentFigureIsNeitherLongPastNorYetToCome() throws {
        let hours = (6...14).map { "2026-03-20 \($0 < 10 ? "0" : "")\($0):00,live,\($0)" }.joined(separator: " / ")
        let card = try Card(
            "type: bars, label: sensor, reduce: current, critical: '> 13'",
            csv: "time,sensor,temp / 2026-02-20 06:00,dead,1 / 2026-02-20 07:00,dead,1 / " + hours)
        #expect([.array(card.figures), card.level] == [[["dead", nil], ["live", 12]], "unknown"])
    }

    @Test func aQueryWithoutARangeHasNoMaximumAndAnEmptyOneIsNotWell() throws {
        #expect(try Card("type: number, reduce: max", series: [("a", 1)]).error.contains("a \"range\""))
        for type in ["number", "chart", "bars"] {
            let queries = "queries: [{query: none, name: db}, {query: q}]"
            let card = try Card("type: \(type), critical: '== 0'", prometheus: queries, answers: ["q": [([:], [1])]])
            #expect([card.level, card["data.note"]] == ["unknown", "No value for query db"])
        }
    }

    @Test func thePointForNowIsNotAddedToTheStepThatItOverlaps() throws {
        let fleet = try Fleet(
            "widgets: [{id: a, type: number, reduce: sum, source: {<<: *prom, query: q, range: 2h, step: 1h}}]",
            now: "2026-03-20T12:20Z"
        ) { $0.figure = { _ in 100 } }
        let client = fleet.open()
        #expect(try client.pointValues("a") == [nil, nil, 100, 100])
        #expect(try client.state("a", "data.value") == 100)
    }

    @Test func eachFieldKeepsItsOwnUnit() throws {
        let card = try Card("type: number, value: [price, weight]", csv: "day,price,weight / 2026-03-01,£5,7%")
        #expect(card["data.figures"].array?.map { $0["format"]?["unit"] } == ["£", "%"])
    }

    @Test func aTotalRowIsNotCountedTwice() throws {
        let csv = "shop,sales / North,30 / South,10 / Total,40"
        #expect(try Card("type: number, reduce: sum", csv: csv)["data.value"] == 40)
        #expect(try Card("type: pie", csv: csv)["data.total"] == 40)
    }

    @Test func whatCannotBeReducedIsSaid() throws {
        #expect(try Card("type: pie, label: kind", csv: Self.ledger).error.contains("\"food\" is in 2 rows"))
        #expect(try Card("type: number, reduce: mean", json: "5").error.contains("needs rows or points"))
        let misfit = try Card("type: number, reduce: sum", csv: "shop,sales / a,1 / b,2 / c,3 / d,closed")
        #expect([misfit["data.value"], misfit["data.note"]] == [6, "\"closed\" is not a number"])
    }

    @Test(arguments: ["bars", "pie", "number, each: true", "gauge, each: true"])
    func allAreJudgedAndTheWorstIsShown(type: String) throws {
        let card = try Card(
            "type: \(type), limit: 3, critical: '< 1', takeover: true",
            series: (0..<200).map { ("h\($0)", Double(199 - $0)) })
        #expect(card.figures == [["h0", 199], ["h1", 198], ["h199", 0]])
        #expect(card["data.note"] == "h199 is critical · 3 of 200 figures")
        #expect(card.alerts.count == 1)
        #expect(try card.data()["rows"]?.array?.count == 200)
    }

    @Test func aPieAddsUpAllThatItHasNoRoomForButNothingBelowZero() throws {
        let card = try Card("type: pie, limit: 2", json: #"{"a": 1, "b": 5, "c": -4, "d": 3, "e": null}"#)
        #expect(card.figures == [["b", 5], ["d", 3]])
        #expect([card["data.total"], card["data.others"]] == [9, ["count": 3, "value": 1]])
        #expect(card["data.note"] == "2 of 5 figures · 1 below zero, and not in the sum")
    }

    @Test func aReducerOnABoardWithARangeAsksForAllOfIt() throws {
        let fleet = try Fleet("range: 1h, widgets: [{id: a, type: number, reduce: max, source: {<<: *prom, query: q}}]")
        _ = fleet.open()
        #expect(fleet.asked.first.map { [$0["start"], $0["end"]] } == ["1774004400", "1774008000"])
    }
}
