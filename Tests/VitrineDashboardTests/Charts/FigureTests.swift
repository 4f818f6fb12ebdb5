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
