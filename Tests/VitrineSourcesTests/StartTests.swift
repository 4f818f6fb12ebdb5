import Glibc
import Testing
import VitrineClient
import VitrineLoop
import VitrineRx

@testable import VitrineSources

/// Crowds of sources, in virtual time.
struct StartTests {
    let world = VirtualSources()

    func start(_ count: Int, _ keys: (Int) -> String) throws -> [LiveSource] {
        try world.pool.apply((0..<count).map { "s\($0): {\(keys($0))}" }.joined(separator: ", "))
        let sources = world.pool.names.compactMap { world.pool[$0] }
        for source in sources { _ = source.keepFresh() }
        return sources
    }

    @Test(arguments: ["type: http", "type: check, contains: '1'"])
    func aDeadlineCountsFromTheStartOfItsRequest(type: String) throws {
        world.answer("1", after: 8)
        let sources = try start(1200) { "\(type), url: 'http://localhost/\($0)', every: 1h" }
        world.time.advanceTo(7)
        #expect((1...512).contains(world.requests.count))
        world.time.advanceTo(1000)
        #expect(world.requests.count == 1200)
        #expect(sources.allSatisfy { $0.reading.value == 1 || $0.reading.value?["up"] == true })
    }

    @Test func gitHubsQueueIsNotHeldAgainstItsSources() throws {
        world.answer("[]", after: 1)
        let sources = try start(20) { "type: github, query: pulls, repository: owner/name\($0)" }
        world.time.advanceTo(20)
        #expect(sources.allSatisfy { $0.reading.value?["value"] == 0 && $0.figures.failures == 0 })
    }

    @Test(arguments: ["query: top", "repository: owner/name"])
    func eachRequestToGitHubHasItsSourcesTimeout(keys: String) throws {
        _ = try start(1) { _ in "type: github, timeout: 3s, \(keys)" }
        #expect(world.requests.map(\.timeout) == [.seconds(3)])
    }

    @Test func aShortageSaysNothingOfTheTargetAndIsSoonTriedAgain() throws {
        let source = try world.source("type: check, url: 'http://localhost/', contains: '1', every: 10s")
        _ = source.keepFresh()
        world.reply = { _ in .error(SystemError(code: EMFILE)) }
        world.time.advanceTo(12)
        #expect(source.reading.value?["up"] == true)
        #expect(source.reading.error == "This server cannot fetch it just now: too many open files.")
        world.answer("1")
        world.time.advanceTo(13)
        #expect((source.reading.error, world.requestTimes) == (nil, [0, 10, 11, 12, 13]))
    }
}
