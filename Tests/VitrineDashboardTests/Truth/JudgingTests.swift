import Testing
import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineTesting

/// Everything is judged before anything is cut.
@Suite struct JudgingTests {
    @Test func theWorstOfManySeriesIsDrawnAndNamed() throws {
        let card = try Card("type: chart, critical: '> 90'", series: (1...25).map { ("web-\($0)", $0 == 25 ? 99 : 10) })
        #expect(card.level == "critical")
        #expect(card["data.series"].array?.count == 20)
        #expect(card["data.series.-1"] == "web-25")
        #expect(card["data.note"] == "web-25 is critical · 20 of 25 series")
        #expect(card.points.last?[20] == 99)
        #expect(try card.data()["columns"]?.array?.count == 26)
    }

    @Test(arguments: ["number", "gauge"])
    func aFigureIsTheWorstOfItsSeries(type: String) throws {
        let card = try Card(
            "type: \(type), critical: '> 90', caption: CPU, takeover: true", series: [("a", 33), ("b", 96), ("c", 48)])
        #expect([card["data.value"], card.level, card["data.caption"]] == [96, "critical", "CPU"])
        #expect(card["data.note"] == "b, the worst of 3 series")
        #expect(card.alerts.map { [$0.value, JSON($0.detail)] } == [[96, "b"]])
        #expect(try card.data()["rows"]?.array?.map { $0[1] } == [33, 96, 48])
    }

    @Test(arguments: [("caption: CPU", 33, "a, 1 of 3 series"), ("critical: '< 5'", 20, "c, the worst of 3 series")])
    func aFigureThatIsWellStillSaysWhichItIs(keys: String, figure: Int, note: String) throws {
        let card = try Card("type: number, \(keys)", series: [("a", 33), ("b", 96), ("c", 20)])
        #expect([card["data.value"], card["data.note"]] == [.integer(figure), .string(note)])
    }

    @Test func theWorstOfManyCategoriesIsDrawn() throws {
        let rows = (1...1100).map { "item \($0),\($0 == 1100 ? 500 : 1)" }
        let card = try Card("type: chart, critical: '> 100'", csv: (["name,count"] + rows).joined(separator: " / "))
        #expect([card.level, card.points.last] == ["critical", ["item 1100", 500]])
        #expect(card["data.note"] == "item 1100 is critical · 1,000 of 1,100 categories")
    }

    @Test func numbersThatAreNoSequenceAreAllJudged() throws {
        #expect(try Card("type: chart, critical: '> 100'", csv: "size,ms / 1,500 / 2,5").level == "critical")
        #expect(try Card("type: chart, critical: '> 100'", csv: "year,ms / 2024,500 / 2025,5").level == "ok")
    }

    @Test func aSpikeSurvivesThinning() throws {
        let card = try Card(pushed: "type: chart")
        card.push(["points": .array((0..<8640).map { [.integer(1_700_000_000 + $0 * 10), $0 == 4321 ? 5000 : 100] })])
        #expect(card.points.count <= 1000)
        #expect(card.points.contains([1_700_043_210_000, 5000]))
    }

    @Test func aSpikeSurvivesHistoryAndTheLineEndsOnTheFigure() throws {
        let card = try Card(pushed: "type: number")
        for index in 0..<1500 { card.push(["value": index == 700 ? 5000 : index == 1498 ? 1 : 100]) }
        let points = try card.test.open("/boards/main/a?range=24h").output("points", of: "widgetDetail").array ?? []
        let values = points.compactMap { $0[1]?.double }
        #expect([values.max(), values.min(), values.last] == [5000, 1, 100])
        #expect(points.map { $0[0]?.int ?? 0 } == points.map { $0[0]?.int ?? 0 }.sorted())
    }

    @Test(arguments: [400, 600])
    func eachOfTheFirst500ChecksHasAStrip(count: Int) throws {
        let card = try Card(pushed: "type: status")
        let checks = (1...count).map { ["name": .string("host \($0)"), "up": .bool($0 != count)] as JSON }
        card.push(["checks": .array(checks)], thenWait: .seconds(3))
        let shown = card["data.checks"]
        // Past the 500th, a check is seen only while it fails, so 0% would be no measure of it.
        #expect(shown.each("uptime") == Array(repeating: 100, count: min(count, 500) - 1) + [count > 500 ? nil : 0])
        #expect(card["data.note"] == (count > 500 ? "500 of 600 checks" : nil))
    }

    @Test func aListCanBeAsBadAsItsWorstRow() throws {
        let card = try Card(pushed: "type: list, worst-row: true, takeover: true, limit: 2")
        let quiet: [JSON] = [
            ["title": "Backup", "severity": "info"], ["title": "Old", "severity": "critical", "status": "resolved"],
        ]
        card.push(["items": .array(quiet + [["title": "Disk full", "severity": "Critical", "detail": "2% left"]])])
        #expect(card["data.items"].each("label") == ["Backup", "Disk full"])
        #expect(card["data.note"] == "2 of 3 rows")
        #expect(card.alerts.map { [$0.value, JSON($0.detail)] } == [["Disk full", "2% left"]])

        card.push(["items": []], thenWait: .seconds(3))
        #expect([card["phase"], card["data.items"], card.level] == ["ready", [], "ok"])
        #expect(card.alerts.isEmpty)
    }

    @Test func aRankingKeepsItsOrderAndNamesWhatItCutOff() throws {
        let card = try Card(
            "type: list, ordered: true, limit: 1, critical: '< 2'", csv: "name,stock / Bolts,9 / Nuts,1")
        #expect(card["data.items"].each("label") == ["Bolts"])
        #expect(card["data.note"] == "Nuts is critical · 1 of 2 rows")
    }
}
