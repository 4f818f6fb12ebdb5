import Testing
import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineTesting

/// A table's shape is read as its author meant it.
@Suite struct ShapeTests {
    @Test func aLongColumnIsTypedByAllItsCellsWhereverTheOddOnesStand() throws {
        let rows = (0..<3000).map { row in
            "\(row < 1200 ? "later" : "2026-03-02"),\(row.isMultiple(of: 3) ? "ask" : "£5"),ORD-\(row)"
        }
        let card = try Card("type: table", csv: (["due,amount,order"] + rows).joined(separator: " / "))
        #expect(try card.data()["columns"]?.each("type") == ["date", "number", "text"])
    }

    @Test(arguments: [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
    func longRowsBecomeASeriesForEachName(order: [Int]) throws {
        let lines = [
            "day,shop,sales", "2026-03-01,North,100", "2026-03-01,South,5", "2026-03-02,North,110",
            "2026-03-02,South,6",
        ]
        let csv = lines.map { line in order.map { line.split(separator: ",")[$0] }.joined(separator: ",") }
        let card = try Card("type: chart, critical: '> 100'", csv: csv.joined(separator: " / "))
        #expect([card.level, card["data.note"]] == ["critical", "North is critical"])
        #expect(try card.data()["columns"]?.each("name") == ["day", "North", "South"])
        #expect(try card.data()["rows"] == [["2026-03-01", 100, 5], ["2026-03-02", 110, 6]])
    }

    @Test(
        arguments: [
            (
                "", "day,store,sales / 2026-03-01,1,100 / 2026-03-01,2,5 / 2026-03-02,1,110 / 2026-03-02,2,6",
                ["1", "2"]
            ),
            (
                "", "ts,sensor,c / 2026-03-01 10:00,in,1 / 2026-03-01 10:01,out,2 / 2026-03-01 10:02,in,1",
                ["in", "out"]
            ),
            ("", "day,kind,a,b / 2026-03-01,x,1,2 / 2026-03-01,y,1,2", ["x · a", "y · a", "x · b", "y · b"]),
            ("", "date,payee,amount / 2026-03-01,Baker,1 / 2026-03-01,Rent,2 / 2026-03-02,Bus,3", ["amount"]),
            (
                "", "day,weather,sales / 2026-03-01,sun,1 / 2026-03-02,rain,2 / 2026-03-03,sun,3 / 2026-03-04,sun,3",
                ["sales"]
            ),
            ("", "order_id,day,sales / 7001,2026-03-01,1 / 7002,2026-03-02,2", ["sales"]),
            ("", "shop,month,sales / N,2026-01,1 / S,2026-01,2 / N,2026-02,3 / S,2026-02,4", ["N", "S"]),
            ("", "day,shop,sales / 2026-03-01,N,1 / 2026-03-01,S,2 / 2026-03-01,Total,3", ["N", "S"]),
            ("series-by: payee", "date,payee,amount / 2026-03-01,Baker,1 / 2026-03-02,Bus,3", ["Baker", "Bus"]),
            ("series-by: none", "day,shop,sales / 2026-03-01,N,1 / 2026-03-01,S,2", ["sales"]),
        ] as [(String, String, JSON)])
    func onlyWhatOwnsRowsNamesSeries(keys: String, csv: String, series: JSON) throws {
        #expect(try Card(keys.isEmpty ? "type: chart" : "type: chart, \(keys)", csv: csv)["data.series"] == series)
    }

    @Test func eachSeriesIsJudgedAtItsOwnLatestPointUntilItStops() throws {
        let rows =
            "ts,host,load / 2026-03-01 10:00,a,1 / 2026-03-01 10:01,b,1 / 2026-03-01 10:02,a,99 / 2026-03-01 10:03,b,1"
        let card = try Card("type: chart, critical: '> 90'", csv: rows)
        #expect([card.level, card["data.current"], card["data.joinsGaps"]] == ["critical", [99, 1], true])
        let later = try Card("type: chart, critical: '> 90'", csv: rows + " / 2026-03-02 10:00,b,1")
        #expect([later.level, later["data.note"]] == ["unknown", "No value for a"])
    }

    @Test func aTotalIsNoPoint() throws {
        let card = try Card("type: chart, critical: '> 10'", csv: "day,n / 2026-03-01,5 / 2026-03-02,7 / Total,12")
        #expect([card.level, card["data.value"], card["data.note"]] == ["ok", 7, nil])
        #expect(card.points.count == 2)
    }

    @Test(
        arguments: [
            ("a,5 / b,7 / Total,12", "ok"), ("TOTAL:,12 / a,5 / b,7", "ok"), ("a,5 / b,7 / Summe,12", "ok"),
            ("a,5 / b,7 / Grand Total,99", "ok"), ("a,5 / b,3 / c,4 / ,12", "ok"),
            ("a,5.01 / b,7.01 / Total sales,12.03", "ok"),
            ("a,5 / b,7 / North total,12 / c,6 / d,6 / South total,12 / Total,24", "ok"),
            ("Shell,5 / Total,40 / BP,7", "critical"), ("a,5 / b,7 / Totally other,12", "critical"),
        ] as [(String, JSON)], ["chart", "list"])
    func aTotalIsKnownByItsFigures(example: (rows: String, level: JSON), type: String) throws {
        #expect(try Card("type: \(type), critical: '> 10'", csv: "name,n / " + example.rows).level == example.level)
    }

    @Test func aTableKeepsItsTotalLast() throws {
        let card = try Card("type: table, sort: n, descending: true", csv: "name,n / Zinc,5 / Iron,7 / Total,12")
        #expect(card.firstCells == ["Iron", "Zinc", "Total"])
        for order in [["Iron", "Zinc", "Total"], ["Zinc", "Iron", "Total"]] as [[JSON]] {
            try card.client.send("sort", "name", to: "table")
            #expect(card.firstCells == order)
        }
    }

    @Test func amountsSortByAmountAndAMisfitIsMarked() throws {
        let card = try Card(
            "type: table, sort: paid, descending: true",
            csv: "paid,n / £9.10,1 / pending,2 / \"£1,200.00\",3 / £67.40,4 / + £5.00,5 / -£2.00,6")
        #expect(card.firstCells == [1200, 67.4, 9.1, 5, -2, "pending"])
        #expect(card.page["rows"]?.each("marked") == [nil, nil, nil, nil, nil, [0]])
        #expect(card.page["columns"]?[0]?["format"] == ["unit": "£", "unitFirst": true, "decimals": 2])
        #expect(try card.data()["columns"]?[0] == ["name": "paid", "type": "number", "unit": "£"])
        #expect(try card.data()["marked"] == [["row": 5, "column": 0, "text": "pending"]])
    }

    @Test(arguments: ["list", "table", "chart", "status"])
    func noOutputIsNoRows(type: String) throws {
        let card = try Card(
            "type: \(type), warning: 5".replacing("table, warning: 5", with: "table"),
            json: #"[{"name": "a", "value": 1}]"#)
        #expect(card["phase"] == "ready")
        card.test.web.texts["http://test/"] = "\n"
        card.test.wait(.seconds(60))
        #expect([card["phase"], card["health.error"]] == ["empty", nil])
    }

    @Test func aForecastIsJudgedAtItsPointForNowAsTimePasses() throws {
        let csv = "day,n / 2026-03-19,1 / 2026-03-20,2 / 2026-03-21,50 / 2026-03-22,3"
        let card = try Card("type: chart, critical: '> 10'", csv: csv, source: "every: once", zone: "Asia/Tokyo")
        #expect([card["data.value"], card.level] == [2, "ok"])
        card.test.wait(.seconds(3 * 3600 + 1))
        #expect([card["data.value"], card.level] == [50, "critical"])
    }

    @Test func aSheetMayHaveRowsThatAreYetToBeFilledIn() throws {
        let csv = "day,sold,plan / 2026-03-19,4, / 2026-03-20,, / 2026-03-21,,9"
        let card = try Card("type: chart, critical: '> 5'", csv: csv)
        #expect([card["data.current"], card.level] == [[4, nil], "ok"])
    }
}
