import Testing
import VitrineJSON

struct TableCellTests {
    private static let queries = "queries: [{query: c, name: CPU}, {query: d, name: Disk}, {query: none}]"
    private static let answers: [String: [(JSON, [Double?])]] = [
        "c": [(["__name__": "c", "host": "a"], [9, 1]), (["__name__": "c", "host": "b"], [2, 2])],
        "d": [
            (["host": "a", "disk": "x"], [10, 10]), (["host": "a", "disk": "y"], [20, 20]),
            (["host": "z", "disk": "x"], [30, 30]),
        ],
    ]

    @Test func queriesAreJoinedOnTheLabelsThatTheyShareAndNoSeriesIsLost() throws {
        let card = try Card(
            "type: table, hide: C, rename: {host: Machine}", prometheus: Self.queries, answers: Self.answers)
        #expect(card.page["columns"]?.each("title") == ["Machine", "Disk", "CPU", "Disk"])
        #expect(card.cells == [["a", "x", 1, 10], ["a", "y", 1, 20], ["b", nil, 2, nil], ["z", "x", nil, 30]])
        #expect(card.page["rows"]?.each("key") == ["a x", "a y", "b ", "z x"])
    }

    @Test func aHostThatOneQueryLacksStillHasOneRow() throws {
        let answers: [String: [(JSON, [Double?])]] = [
            "c": [(["host": "a"], [1]), (["host": "b"], [2])], "d": [(["host": "a", "job": "j"], [3])],
            "e": [(["host": "a", "job": "j"], [1]), (["host": "b", "job": "j"], [0])],
        ]
        let card = try Card(
            "type: table", prometheus: "queries: [{query: c}, {query: d}, {query: e}]", answers: answers)
        #expect(card.cells == [["a", "j", 1, 3, 1], ["b", "j", 2, nil, 0]])
    }

    @Test func seriesThatCannotBePairedAreRefused() throws {
        let card = try Card(
            "type: table, join: host", prometheus: "queries: [{query: d}, {query: d}]", answers: Self.answers)
        #expect(card.error.contains("several series with the same host"))
    }

    @Test func aRangeIsReducedForItsCellAndAMissingFigureIsNotWell() throws {
        let columns = "columns: [host, {value: CPU, reduce: max, cell: sparkline, warning: '> 50'}]"
        let card = try Card(
            "type: table, \(columns)", prometheus: Self.queries + ", range: 1m, step: 1m", answers: Self.answers)
        #expect([card.cells.first, card.page["rows"]?[0]?["extras"]] == [["a", 9], [[:], ["trend": [9, 1]]]])
        #expect([card.level, card["data.note"]] == ["unknown", "No value for z · CPU"])
    }

    @Test func aRowOnAnotherPageIsJudgedAndCounted() throws {
        let csv = "shop,sales / " + (1...60).map { "s\($0),\($0)" }.joined(separator: " / ") + " / Total,1830"
        let card = try Card(
            "type: table, takeover: true, columns: [shop, {value: sales, total: sum, critical: '> 59'}]", csv: csv)
        #expect(
            [card.level, card["data.note"], card.page["totals"]] == [
                "critical", "s60 · Sales is critical", [nil, 1830],
            ])
        #expect(card.alerts.count == 1)
    }

    @Test func aLinkFromTheDataMustBeOnTheWeb() throws {
        let card = try Card(
            "type: table, columns: [{value: a, link: url}]", csv: "a,url / 1,https://example.com / 2,javascript:x")
        #expect(card.page["rows"]?.array?.map { $0["extras"] ?? nil } == [[["link": "https://example.com"]], nil])
    }
}
