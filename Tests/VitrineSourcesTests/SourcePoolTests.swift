import Testing
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSources

struct SourcePoolTests {
    let world = VirtualSources()
    let one = "{type: http, url: 'http://localhost/1', every: 10s}"
    let two = "{type: http, url: 'http://localhost/2', every: 10s}"

    @Test func equalDefinitionsAreFetchedOnceAndReportedUnderEachName() throws {
        try world.pool.apply("a: \(one), b: {every: 10s, url: 'http://localhost/1', type: http}")
        var names: [String] = []
        _ = world.pool.freshReadings.subscribe(onNext: { names.append($0.name) })
        _ = (world.pool["a"]?.keepFresh(), world.pool["b"]?.keepFresh())
        #expect(world.requests.count == 1)
        #expect(names == ["a", "b"])
    }

    @Test func aReloadKeepsUnchangedSourcesAndStopsTheOthers() throws {
        try world.pool.apply("a: \(one), b: \(two)")
        let (kept, dropped) = (try #require(world.pool["a"]), try #require(world.pool["b"]))
        _ = (kept.keepFresh(), dropped.keepFresh())
        try world.pool.apply("renamed: \(one)")
        dropped.refresh()
        world.time.advanceTo(10)
        #expect(world.pool["renamed"] === kept)
        #expect(world.pool["b"] == nil)
        #expect(world.requests.map(\.url.last) == ["1", "2", "1"])
    }

    @Test func aRemovedSourceCancelsItsFetchAndIsFreed() throws {
        var isCancelled = false
        world.reply = { _ in .create { _ in Disposables.create { isCancelled = true } } }
        weak var source: LiveSource?
        source = try world.http("every: 10s")
        source?.keepFresh().dispose()
        try world.pool.apply("")
        #expect(isCancelled)
        #expect(source == nil)
    }

    @Test(arguments: [(4, [6, 16]), (60, [0, 10]), (-60, [0, 10])])
    func aRestoredValueShowsAndCountsAsFetchedAtItsTime(age: Int, times: [Int]) throws {
        let source = try world.http("every: 10s")
        let stored = Reading(value: 7, time: VirtualSources.epoch - age * 1000)
        world.pool["a"]?.restore(stored)
        #expect(source.reading == stored)
        _ = source.keepFresh()
        world.time.advanceTo(17)
        #expect(world.requestTimes == times)
    }

    @Test func aLateRestoreDoesNotReplaceAFetchedValue() throws {
        let source = try world.http("every: 10s")
        _ = source.keepFresh()
        world.pool["a"]?.restore(Reading(value: 7, time: 0))
        #expect(source.reading.value == 1)
    }

    @Test func theStorageKeyFollowsTheDefinitionAndNotItsOrder() throws {
        func key(_ keys: String, token: String) throws -> String {
            try world.source(keys, environment: ["T": token]).definition.storageKey
        }
        let first = try key("type: http, url: 'http://localhost/', token: '${T}'", token: "first")
        #expect(try key("type: http, url: 'http://localhost/', token: '${T}'", token: "other") != first)
        #expect(try key("token: '${T}', url: 'http://localhost/', type: http", token: "first") == first)
        // `b2sum -l 128` of {"token":"first","type":"http","url":"http://localhost/"}
        #expect(first == "http-800841861f758bb78c7b32e60a0eb00e")
    }

    @Test func theServerSourceGivesItsFigures() throws {
        let source = try world.source("type: server")
        _ = source.keepFresh()
        #expect(source.reading.value == ["viewers": 3, "sessions": 4, "coordinators": 9])
    }

    @Test(arguments: [
        ("type: htp", #"did you mean "http""#),
        ("type: host, every: 1ms", "at least 100ms"),
        ("type: host, sample: user", #"did you mean "users""#),
        ("type: command, command: df -h", "no shell splits it up"),
        ("type: command, command: []", "name a program"),
        ("type: check", #"one of "url", "tcp", "ping" and "dns""#),
        ("type: check, tcp: localhost", "HOST:PORT"),
        ("type: check, tcp: 'localhost:1', contains: ok", #"only with "url""#),
        ("type: http, url: 'http://localhost', token: abc, username: me", "not both"),
        ("type: http, url: 'http://localhost', password: abc", #"needs a "username""#),
        (#"type: http, url: 'http://localhost', headers: {A: "b\r\nC: d"}"#, "line breaks"),
        ("type: prometheus, url: 'http://localhost', query: up, range: 30d, step: 1s", "longer step"),
    ])
    func aFaultyDefinitionGetsOneClearError(keys: String, advice: String) throws {
        let errors = try #require(throws: ConfigErrors.self) { try world.source(keys) }
        #expect(errors.lines.map { $0.contains(advice) } == [true], "\(errors)")
    }
}
