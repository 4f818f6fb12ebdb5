import Testing
import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrinePropertyTestSupport
import VitrineSources

@testable import VitrineWidgets

@Suite struct VerdictProperties {
    static let now = time("2026-03-20T12:00Z")

    func present<Kind: Presenter>(_ make: (ConfigKeys) -> Kind, _ keys: String, _ rows: [JSON]) throws -> Presentation {
        let widget = try ConfigFile(
            name: "", directory: "/", text: "{warning: '> 70', critical: ['> 95', '< 1'], \(keys)}"
        )
        .decode(environment: [:], make).value
        let value = SourceValue(json: .array(rows), traits: SourceTraits(), widgetID: "a")
        return try #require(try widget.presentation(of: value, at: Self.now))
    }

    func level(of figures: [Int]) -> Level {
        figures.contains { $0 > 95 || $0 < 1 } ? .critical : figures.contains { $0 > 70 } ? .warning : .ok
    }

    func essence(of verdict: Verdict) -> [JSON] {
        [.string(verdict.level.rawValue), verdict.figure, JSON(verdict.cause)]
            + verdict.findings.map(\.name).sorted().map(JSON.string)
    }

    @Test(arguments: 1...40 as ClosedRange<UInt64>)
    func aChartsVerdictIsThatOfAllItsSeriesInAnyOrder(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let (shops, days, most) = (random.number(2...45), random.number(2...6), random.pick([60, 72, 97]))
        let figures = (0..<days).map { _ in (0..<shops).map { _ in random.number(1...most) } }
        let rows = figures.enumerated().flatMap { day, figures in
            figures.enumerated().map {
                ["day": .string("2026-03-1\(day)"), "shop": .string("s\($0)"), "n": .integer($1)] as JSON
            }
        }
        let (ordered, shuffled) = (
            try present(ChartWidget.init, "", rows), try present(ChartWidget.init, "", rows.shuffled(using: &random))
        )
        #expect(ordered.verdict.level == level(of: figures[days - 1]))
        #expect(essence(of: ordered.verdict) == essence(of: shuffled.verdict))
        #expect(
            shuffled.points?.points.last?.json.array?.dropFirst().contains(shuffled.verdict.figure) == true
                || shuffled.verdict.level == .ok)
    }

    @Test(arguments: 1...20 as ClosedRange<UInt64>)
    func aVerdictOnRowsDependsNeitherOnTheirOrderNorOnHowManyAreDrawn(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        var figures = (0..<random.number(2...1300)).map { _ in random.number(1...70) }
        for _ in 0..<random.number(0...2) { figures[random.number(below: figures.count)] = random.number(0...110) }
        let rows = figures.enumerated().map { ["name": .string("r\($0)"), "value": .integer($1)] as JSON }
        let shuffled = rows.shuffled(using: &random)
        let lists = [
            try present(ListWidget.init, "limit: 500", rows),
            try present(ListWidget.init, "limit: \(random.number(1...9))", shuffled),
        ]
        for pair in [lists, [try present(ChartWidget.init, "", rows), try present(ChartWidget.init, "", shuffled)]] {
            #expect(pair[0].verdict.level == level(of: figures))
            #expect(essence(of: pair[0].verdict) == essence(of: pair[1].verdict))
        }
    }

    @Test(arguments: 1...20 as ClosedRange<UInt64>)
    func aThinnedSeriesKeepsItsExtremesAndItsMean(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let count = random.pick([999, 1000, 1001, 1002, 1499, 2001, random.number(1000...6000)])
        let series = (0..<random.number(1...3)).map { _ in
            (0..<count).map { _ in random.number(below: 9) == 0 ? nil : Double(random.number(-1_000_000...1_000_000)) }
        }
        let x = Column("t", .time, (0..<count).map { .time($0 * 1000) })
        let thinned = OwnPoints(
            x: x, series: series.map { Column("s", .number, $0.map(Cell.init)) }, rows: Array(0..<count))
        #expect(thinned.points.count <= 1000)
        #expect(zip(thinned.points, thinned.points.dropFirst()).allSatisfy { $0.time < $1.time })
        for (index, all) in series.enumerated() {
            let (whole, kept) = (all.compactMap { $0 }, thinned.points.compactMap { $0[index] })
            #expect(
                [kept.min(), kept.max(), thinned.points.last?[index]] == [whole.min(), whole.max(), all[count - 1]])
            for tally in [thinned.tallies[index], Tally(extremes: kept, summaries: thinned.series[index].points)] {
                #expect(abs(try #require(tally.mean) - whole.reduce(0, +) / Double(whole.count)) < 1e-3)
            }
        }
    }
}
