import Testing
import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineTesting

/// A value reaches the screen as it was written.
@Suite struct SpellingTests {
    @Test func anIDKeepsEveryDigit() throws {
        let json = #"[{"id": 1234567890123456789}, {"id": 7}]"#
        #expect(try Card("type: table", json: json).firstCells == ["1234567890123456789", "7"])
        #expect(try Card("type: table", json: json).data()["rows"] == [["1234567890123456789"], ["7"]])
        #expect(try Card("type: number, value: 0.id", json: json)["data.value"] == "1234567890123456789")
    }

    @Test(
        arguments: [
            (["1.10", "02134", "+15555550100"], ["1.10", "02134", "+15555550100"]),
            (["1.10", "1.9"], ["1.10", "1.9"]),
            (["02134", "94103", "10001"], ["02134", "94103", "10001"]), (["42", "1200.5"], [42, 1200.5]),
        ] as [([JSON], [JSON])])
    func aListShowsTextAsWrittenAndSmashingsNumbersAsNumbers(pushed: [JSON], shown: [JSON]) throws {
        let card = try Card(pushed: "type: list")
        card.push(["items": .array(pushed.map { ["label": "a", "value": $0] })])
        #expect(card["data.items"].each("value") == shown)
    }

    @Test func textThatKeepsItsSpellingIsStillJudged() throws {
        let card = try Card(pushed: "type: list, critical: '> 1'")
        card.push(["items": [["label": "a", "value": "1.10"]]])
        #expect([card["data.items.0.value"], card.level] == ["1.10", "critical"])
    }

    @Test(arguments: [("", "text-columns: v"), (", text-columns: v", ""), ("", "")])
    func aVersionInAFileKeepsItsZero(widget: String, source: String) throws {
        let csv = "name,v / a,1.10 / b,1.9"
        #expect(
            try Card("type: list, value: v" + widget, csv: csv, source: source)["data.items"].each("value") == [
                "1.10", "1.9",
            ])
        #expect(try Card("type: number, value: 0.v" + widget, csv: csv, source: source)["data.value"] == "1.10")
    }

    @Test(
        arguments: [
            ("\"$12,345.67\" / $5", ["unit": "$", "unitFirst": true, "decimals": 2]),
            ("12.5% / 3%", ["unit": "%", "decimals": 1]),
            ("52.520008 / 13.4", ["decimals": 6]), ("101000 / 12500 / 9100.5", ["decimals": 1]), ("2024 / 8080", [:]),
            ("\"1,200\" / 7", ["decimals": 0]), ("\"1.200,50 €\" / \"3,00 €\"", ["unit": "€", "decimals": 2]),
            ("0.30000000000000004 / 12", ["decimals": 2]),
        ] as [(String, JSON)])
    func aColumnHasOneFormatWithItsSignAndDigits(cells: String, format: JSON) throws {
        let card = try Card("type: table", csv: "v,n / " + cells.replacing(" / ", with: ",1 / ") + ",1")
        #expect(card.page["columns"]?[0]?["format"] == format)
        #expect(card.firstCells.allSatisfy { $0.double != nil })
    }

    @Test func everyScreenKnowsAColumnsSign() throws {
        let csv = "id,day,cost / 1,2026-03-01,\"$1,200.50\""
        let format: JSON = ["unit": "$", "unitFirst": true, "decimals": 2]
        for widget in ["number, value: -1.cost", "chart, x: day", "list"] {
            #expect(try Card("type: " + widget, csv: csv)["data.format"] == format)
        }
        let record = try Card("type: table, columns: [id]", csv: csv).test
        #expect(
            try record.open("/boards/main/a?row=1").output("fields", of: "record").each("value").last == "$1,200.50")
        let lookup = try Card("type: lookup, found: '{cost}'", csv: csv)
        try lookup.client.send("find", "1", to: "lookup")
        #expect(try lookup.client.output("found", of: "lookup") == "$1,200.50")
    }

    @Test(arguments: [(#"["1,234", "999"]"#, "decimal-mark"), (#"["$5", "€6"]"#, "mixes the units")])
    func figuresThatCannotBeComparedAreAnError(json: String, words: String) throws {
        #expect(try Card("type: chart", json: json).error.contains(words))
    }

    @Test(
        arguments: [
            ("unit: °C", 0.5, nil, 1.5), ("unit: kg", 0.5, 3, nil), ("unit: kg", -2, 2, 4),
            ("unit: kg", .number(.leastNonzeroMagnitude), nil, 2),
        ] as [(String, JSON, JSON, JSON)])
    func aChangeIsADifferenceWhereAShareWouldMislead(keys: String, before: JSON, share: JSON, difference: JSON) throws {
        let card = try Card(pushed: "type: number, \(keys)")
        for value in [before, 2] { card.push(["value": value]) }
        #expect([card["data.change"], card["data.difference"]] == [share, difference])
    }

    @Test func aChangeOverLessThanItsTimeSaysSinceWhen() throws {
        let card = try Card(pushed: "type: number, change: 1h")
        let start = card.test.clock.now()
        for value in [100, 104] as [JSON] { card.push(["value": value], thenWait: .seconds(20)) }
        #expect([card["data.change"], card["data.changeSince"]] == [0.04, .integer(start)])
        for _ in 0..<60 { card.push(["value": 104], thenWait: .seconds(60)) }
        #expect(card["data.changeSince"] == nil)
    }

    @Test func ofTwoPushesInOneMillisecondTheLineEndsOnTheSecond() throws {
        let card = try Card(pushed: "type: number")
        for value in [1, 2] as [JSON] { card.push(["value": value], thenWait: .zero) }
        #expect([card["data.value"], card.points.last?[1]] == [2, 2])
        let recorded = try card.test.result(
            of: card.test.wall.widgets[0].past(from: 0, to: card.test.clock.now(), limit: 9))
        #expect(recorded.series.first?.points.map(\.mean) == [2])
    }

    @Test(arguments: [("", 0), (", range: 90s", 1), (", history: false", 2)])
    func aChartThatDrawsItsHistoryGivesItAsItsData(keys: String, skipped: Int) throws {
        let card = try Card(pushed: "type: chart" + keys)
        let start = card.test.clock.now()
        for (turn, value) in [5, 7, 6].enumerated() {
            card.push(["value": .integer(value)], thenWait: turn < 2 ? .seconds(60) : .zero)
        }
        let rows: [JSON] = [[.integer(start), 5], [.integer(start + 60_000), 7], [.integer(start + 120_000), 6]]
        #expect(try card.data()["rows"]?.array == Array(rows.dropFirst(skipped)))
    }
}
