import Testing
import VitrineJSON

/// Those on the series of a query are in `GrafanaPanelTests`.
@Suite struct TransformTests {
    static let sales = "shop,sold,price / North,2,10 / South,1,5 / North,3,10"
    static let steps = """
        transform: [{type: calculate, name: worth, of: [sold, price], operator: '*'},
          {type: group, by: shop, columns: {total: {of: worth, reduce: sum}}}, {type: sort, by: total}]
        """

    @Test func theRowsOfAFileAreReshapedForATable() throws {
        #expect(try Card("type: table, \(Self.steps)", csv: Self.sales).cells == [["South", 5], ["North", 50]])
    }

    @Test func theirFiguresAreJudged() throws {
        let card = try Card("type: bars, critical: '> 40', \(Self.steps)", csv: Self.sales)
        #expect(card["data.figures"].each("level") == ["ok", "critical"])
    }

    @Test func rowsWithTimesStayAChartOverTime() throws {
        let csv = "time,a,b / 2026-03-20T10:00Z,1,2 / 2026-03-20T11:00Z,3,4"
        let card = try Card(
            "type: chart, transform: [{type: calculate, name: both, reduce: sum, alone: true}]", csv: csv)
        #expect(card.points == [[moment("2026-03-20T10:00Z"), 3], [moment("2026-03-20T11:00Z"), 7]])
    }

    @Test(
        arguments: [
            ("{type: sort, by: name}", "critical"),
            ("{type: keep, columns: name}", "critical"),
            ("{type: rename, columns: {level: State}}", "critical"),
            ("{type: where, tests: [{column: name, is: '= Slow'}]}", "warning"),
            ("{type: where, tests: [{column: name, is: '= Slow'}]}, {type: keep, columns: name}", "warning"),
        ] as [(String, String)])
    func aTableIsAsBadAsTheAlertsThatItKeeps(steps: String, level: String) throws {
        let alerts: JSON = [
            ["labels": ["alertname": "Down", "severity": "critical"]],
            ["labels": ["alertname": "Slow", "severity": "warning"]],
        ]
        let test = try TestWall(
            widgets: "{id: a, type: table, source: {type: alertmanager, url: 'http://test'}, transform: [\(steps)]}",
            replies: ["http://test/api/v2/alerts?silenced=false&inhibited=false": alerts])
        #expect(try test.open().state("a", "health.level") == JSON.string(level))
    }

    @Test func aColumnThatIsMisspeltIsNamed() throws {
        let card = try Card("type: table, transform: [{type: sort, by: sodl}]", csv: Self.sales)
        #expect(card.error.contains("sodl") && card.error.contains("sold"))
    }

    @Test func aResultThatIsTooLargeIsRefused() throws {
        let series = (0..<1500).map { ("\($0)", 1.0) }
        let steps = "transform: [{type: labels, name-by: host}, {type: merge}]"
        #expect(try Card("type: table, \(steps)", series: series).error.contains("too many"))
    }
}
