import Testing
import VitrineClient
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSources

struct SSESourceTests {
    let world = VirtualSources()
    let keys = "type: sse, url: 'http://localhost/'"

    private func opened(_ text: String, status: Int = 200, type: String = "text/event-stream") -> Observable<
        ClientEvent
    > {
        .of(.head(ClientResponse(status: status, headers: ["Content-Type": type])), .chunk(Array(text.utf8)))
    }

    @Test func aRealStreamGivesItsLatestEventOfTheChosenName() throws {
        let real = try RealSources()
        let events = "event: load\ndata: {\"n\": 1}\n\nevent: load\ndata: {\"n\":\ndata: 2}\n\ndata: 3\n\n"
        real.router.fallback { _ -> Response in .eventStream { $0.write(Array(events.utf8)) } }
        let source = try real.source("type: sse, url: 'http://HOST/', event: load")
        _ = source.keepFresh()
        try real.loop.wait { source.reading.value == ["n": 2] }
        #expect(source.figures.fetches == 2)
    }

    @Test(arguments: [false, true])
    func anInterruptedStreamResumesAfterItsRetryTime(breaks: Bool) throws {
        let ending: Observable<ClientEvent> = breaks ? .error(ClientError.badReply(host: "h", reason: "cut")) : .empty()
        world.connection = { opened("retry: 7000\nid: 41\ndata: 1\n\nid: 42\ndata: unfinished").concat(ending) }
        let source = try world.source(keys)
        _ = source.keepFresh()
        world.time.advanceTo(8)
        #expect(world.requestTimes == [0, 7])
        #expect(world.requests.map { $0.headers["Last-Event-ID"] } == [nil, "41"])
        #expect(world.log.isEmpty)
    }

    @Test func anOutageShowsUntilTheStreamIsOpenAgain() throws {
        world.connection = { opened("data: 1\n\n") }
        let source = try world.source(keys)
        _ = source.keepFresh()
        world.connection = { opened("", status: 502) }
        world.time.advanceTo(10)
        #expect(source.reading.error?.contains("502") == true)
        world.connection = { opened("").concat(Observable.never()) }
        world.time.advanceTo(100)
        #expect(world.requestTimes == [0, 3, 8, 18])
        #expect(source.reading == Reading(value: 1, time: VirtualSources.epoch))
    }

    @Test func status204EndsTheStreamUntilSomeoneRetries() throws {
        world.connection = { opened("", status: 204) }
        let source = try world.source(keys)
        _ = source.keepFresh()
        world.time.advanceTo(1000)
        #expect(source.reading.error == "The stream has ended: the server answered with status 204.")
        source.refresh()
        #expect(world.requestTimes == [0, 1000])
    }

    @Test func anOrdinaryReplyIsRefused() throws {
        world.connection = { opened("{}", type: "application/json") }
        let source = try world.source(keys)
        _ = source.keepFresh()
        #expect(source.reading.error?.contains("type: http") == true)
    }

    @Test func oneBadEventDoesNotEndTheStream() throws {
        world.connection = { opened("data: {\"n\n\ndata: 2\n\n").concat(Observable.never()) }
        let source = try world.source(keys)
        _ = source.keepFresh()
        #expect(source.reading.value == 2)
        #expect((source.figures.failures, world.requests.count) == (1, 1))
    }

    @Test func theStreamOutlastsABriefAbsenceButNotALongOne() throws {
        var closings: [Int] = []
        world.connection = { .create { _ in Disposables.create { closings.append(world.time.clock) } } }
        let source = try world.source(keys)
        source.keepFresh().dispose()
        world.time.advanceTo(20)
        source.keepFresh().dispose()
        world.time.advanceTo(100)
        _ = source.keepFresh()
        #expect(closings == [50])
        #expect(world.requestTimes == [0, 100])
        try world.pool.apply("")
    }
}
