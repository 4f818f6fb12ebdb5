import Testing
import VitrineTesting

@testable import VitrineStore

@Suite struct HistoryTests {
    private let world: VirtualWorld
    private let history: History
    private let time = VirtualWorld.time
    private let day = 86_400

    init() throws {
        world = try VirtualWorld()
        history = History(world.database)
    }

    private func record(_ seconds: some Sequence<Int>, series: String = "", value: (Int) -> Double = { Double($0) }) {
        for second in seconds { history.record(value(second), at: time(second), widget: "w", series: series) }
    }

    private func latest(_ limit: Int = .max) throws -> [HistoryPoint] {
        try history.latest(of: "w", limit: limit).now().flatMap(\.points)
    }

    private func afterACrash() throws -> [HistoryPoint] {
        try History(world.database).latest(of: "w", limit: .max).now().flatMap(\.points)
    }

    /// Recording anything, once the time has come, starts a sweep.
    private func sweep(at second: Int) {
        world.scheduler.advanceTo(second)
        history.record(0, at: time(second), widget: "other", series: "")
        world.scheduler.advanceTo(second + 10)
    }

    @Test func queriesSeeSamplesThatAreNotYetWritten() throws {
        record(1...3)
        #expect(world.database.commits.stored == 0)
        #expect(try latest(2) == [HistoryPoint(time: time(2), value: 2), HistoryPoint(time: time(3), value: 3)])
    }

    @Test func samplesAreWrittenWithinFiveSecondsUnasked() throws {
        record(1...3)
        world.scheduler.advanceTo(5)
        #expect(try afterACrash().map(\.mean) == [1, 2, 3])
    }

    @Test func aCrashAtAnyMomentAfterASweepCountsNoSampleTwice() throws {
        world.scheduler.advanceTo(3 * day)
        history.record(0, at: 0, widget: "other", series: "")
        record(0..<2000)
        // It is as if the sweep had ended just before it dropped the journal.
        try world.database.connection.run(
            script: "CREATE TEMP TRIGGER keep BEFORE DELETE ON journal BEGIN SELECT RAISE(IGNORE); END")
        world.scheduler.advanceTo(3 * day + 5)
        record([2000])
        world.scheduler.advanceTo(3 * day + 10)
        #expect(try latest().count < 2001)
        #expect(try afterACrash() == latest())
        #expect(try afterACrash().map(\.count).reduce(0, +) == 2001)
    }

    @Test func whatWasForgottenDoesNotComeBackAfterACrashUnderAnotherName() throws {
        history.record(1, at: time(1), widget: "gone", series: "")
        world.scheduler.advanceTo(5)
        history.forget(widget: "gone")
        record([2])
        world.scheduler.advanceTo(10)
        #expect(try afterACrash().map(\.mean) == [2])
    }

    @Test func filedAndRecentSamplesMakeOneLine() throws {
        record([1, 3, 5])
        sweep(at: 1000)
        #expect(try world.database.connection.integer("SELECT count(*) FROM points") == 4)
        record([6, 2, 3]) { Double($0) * 10 }
        #expect(try latest().map(\.mean) == [1, 20, 30, 5, 60])
        #expect(try latest(2).map(\.mean) == [5, 60])
        #expect(try history.samples(of: "w", from: time(1), to: time(6), limit: 5).now().first?.points == latest())
    }

    @Test(arguments: [true, false])
    func aClockThatIsFortyDaysAheadErasesNothing(fromTheStart: Bool) throws {
        record(0..<2000)
        sweep(at: 3600)
        let before = try latest()
        world.clockJump.accept(40 * day * 1000)
        let wrong = fromTheStart ? History(world.database) : history
        for second in [3700, 4400, 5100] {
            world.scheduler.advanceTo(second)
            wrong.record(0, at: world.database.clock.now(), widget: "other", series: "")
        }
        world.scheduler.advanceTo(5200)
        world.clockJump.accept(0)
        #expect(try afterACrash() == before)
    }

    @Test func aRepeatedTimeReplacesItsSampleAndANumberThatIsNotFiniteIsIgnored() throws {
        record([1])
        record([1]) { _ in 99 }
        record([2, 3]) { $0 == 2 ? .nan : .infinity }
        #expect(try latest() == [HistoryPoint(time: time(1), value: 99)])
    }

    @Test func pointsThatFitComeBackRawWithBothEndsIncluded() throws {
        record(0...20)
        let series = try history.samples(of: "w", from: time(5), to: time(7), limit: 3).now()
        #expect(series.map(\.points) == [(5...7).map { HistoryPoint(time: time($0), value: Double($0)) }])
    }

    @Test func whenOneSeriesDoesNotFitAllShareAGrid() throws {
        record(0...100, series: "dense")
        record([3, 77], series: "sparse")
        let series = try history.samples(of: "w", from: time(0), to: time(100), limit: 10).now()
        #expect(series.map(\.name) == ["dense", "sparse"])
        #expect(series.map { $0.points.map(\.time) } == [(0..<10).map { time($0 * 10) }, [time(0), time(70)]])
        #expect(series.first?.points.first == HistoryPoint(time: time(0), min: 0, mean: 4.5, max: 9, count: 10))
        #expect(series.first?.points.last?.count == 11)
    }

    @Test func extremeTimesAndValuesOverflowNothing() throws {
        record(1...9) { _ in .greatestFiniteMagnitude }
        let series = try history.samples(of: "w", from: .min, to: .max, limit: 1).now()
        #expect(series.flatMap(\.points).map(\.mean) == [.greatestFiniteMagnitude])
        #expect(try history.samples(of: "w", from: .max, to: .min, limit: 1).now() == [])
    }

    @Test func forgettingDropsWhatCameBeforeAndKeepsWhatFollows() throws {
        record([1])
        world.scheduler.advanceTo(5)
        record([2])
        history.record(1, at: time(2), widget: "other", series: "")
        history.forget(widget: "w")
        record([3])
        #expect(try latest().map(\.mean) == [3])
        #expect(try history.latest(of: "other", limit: 9).now().count == 1)
    }

    @Test func rollingUpKeepsExtremesMeanAndCountAndTheNewestPoints() throws {
        record(0..<7200) { $0 == 100 ? 7202 : 2 }
        sweep(at: 3 * day)
        let points = try latest()
        #expect(points.first == HistoryPoint(time: time(599), min: 2, mean: 14, max: 7202, count: 600))
        #expect(points.map(\.count).reduce(0, +) == 7200)
        // The newest 1,000 begin at 6,200 s. Before them lie whole steps of ten minutes, of one, and of a second.
        #expect(points.count == 10 + 3 + 20 + 1000)
    }

    @Test func samplesPastTheRetentionAreDropped() throws {
        history.retention = .seconds(day)
        record([0, day])
        sweep(at: day + 700)
        #expect(try latest().map(\.time) == [time(day)])
        sweep(at: 3 * day)
        #expect(try world.database.connection.integer("SELECT count(*) FROM series WHERE widget = 'w'") == 0)
    }

    @Test func thirtyDaysOfOneSecondSamplesStayUnderFiveMegabytes() throws {
        let stretch = 6 * 3600
        for start in stride(from: 0, to: 30 * day, by: stretch) {
            world.scheduler.advanceTo(start + stretch - 10)
            record(start..<start + stretch) { Double($0 % 977) / 7 }
            world.scheduler.advanceTo(start + stretch)
        }
        // Pages are never given back, so this is the most that the file has ever held.
        let connection = world.database.connection
        #expect(try connection.integer("PRAGMA page_count") * connection.integer("PRAGMA page_size") < 5_000_000)
        let points = try history.samples(of: "w", from: time(0), to: time(30 * day), limit: 1000).now().flatMap(
            \.points)
        #expect(points.count == 1000)
        #expect(points.map(\.count).reduce(0, +) == 30 * day)
    }
}
