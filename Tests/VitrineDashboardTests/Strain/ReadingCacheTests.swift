import Testing
import VitrineBoards
import VitrineStore

struct ReadingCacheTests {
    @Test func readingsAreSavedTogetherEveryHalfMinuteAndAtTheEnd() throws {
        let test = try TestWall("boards: [{id: a}]", replies: ["http://test/": 1])
        let cache = ReadingCache(sources: test.sources, store: test.store, scheduler: test.scheduler)
        let source = "{type: http, url: 'http://test/', every: 1s}"
        try test.configure("boards: [{id: a, widgets: [{id: w, type: number, source: \(source)}]}]")
        func storedTime() throws -> Int? {
            try SQLiteStore(test.database).lastReadings.values.first.map { ($0.time - TestWall.startTime) / 1000 }
        }
        test.wait(.seconds(25))
        #expect(try (0...1).contains(#require(try storedTime())))
        test.wait(.seconds(25))
        #expect(try (30...32).contains(#require(try storedTime())))
        cache.close()
        #expect(try (49...50).contains(#require(try storedTime())))
    }
}
