import Testing
import VitrineNetworkTestSupport
import VitrineRx

@testable import VitrineHTTP

struct ServerTests {
    let fixture: ServerFixture

    init() throws {
        fixture = try ServerFixture()
    }

    @Test func aConnectionServesOneRequestAfterAnother() throws {
        let socket = try fixture.get("/hello")
        let reply = try socket.reply()
        #expect(reply.status == 200)
        #expect(reply.body == "Hello")
        #expect(reply.headers["x-content-type-options"] == "nosniff")
        try socket.send("POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nagain")
        #expect(try socket.reply().body == "again")
    }

    @Test func theHandlerLearnsThePeer() throws {
        fixture.router.get("/peer") { .text($0.peer) }
        #expect(try fixture.get("/peer").reply().body == "127.0.0.1")
    }

    @Test func pipelinedRequestsWaitForALateAnswer() throws {
        let late = PublishSubject<Response>()
        fixture.router.get("/late") { _ in late.take(1).asSingle() }
        let socket = try fixture.connect(
            sending: "GET /late HTTP/1.1\r\nHost: a\r\n\r\nGET /hello HTTP/1.1\r\nHost: a\r\n\r\n")
        socket.endOutput()
        fixture.loop.settle()
        late.onNext(.text("Late"))
        #expect(try [socket.reply().body, socket.reply().body] == ["Late", "Hello"])
        try socket.readToEnd()
    }

    @Test func aLongPipelineIsAnsweredInOrder() throws {
        fixture.router.get("/:number") { .text($0.path[0]) }
        let numbers = (0..<2000).map(String.init)
        let socket = try fixture.connect(sending: numbers.map { "GET /\($0) HTTP/1.1\r\nHost: a\r\n\r\n" }.joined())
        #expect(try numbers.map { _ in try socket.reply().body } == numbers)
    }

    @Test func aClientThatDoesNotReadIsNotServedFurther() throws {
        var servedCount = 0
        let large = String(repeating: "x", count: 8 << 20)
        fixture.router.get("/large") { _ in
            servedCount += 1
            return .text(large)
        }
        let socket = try fixture.connect(sending: String(repeating: "GET /large HTTP/1.1\r\nHost: a\r\n\r\n", count: 2))
        fixture.loop.settle()
        #expect(servedCount == 1)
        #expect(try [socket.reply().body, socket.reply().body].allSatisfy { $0 == large })
    }

    @Test func headGivesTheLengthButNoBody() throws {
        let socket = try fixture.connect(sending: "HEAD /hello HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n")
        #expect(try socket.reply(hasBody: false).headers["Content-Length"] == "5")
        try socket.readToEnd()
        #expect(socket.text == "")
    }

    @Test func noContentHasNoLength() throws {
        fixture.router.get("/nothing") { _ in .noContent }
        #expect(try fixture.get("/nothing").reply().headers["Content-Length"] == nil)
    }

    @Test func http10ClosesUnlessAskedNotTo() throws {
        let socket = try fixture.connect(sending: "GET /hello HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n")
        #expect(try socket.reply().headers["Connection"] == "keep-alive")
        try socket.send("GET /hello HTTP/1.0\r\n\r\n")
        #expect(try socket.reply().headers["Connection"] == "close")
        try socket.readToEnd()
    }

    @Test func aChunkedBodyFollowsAContinue() throws {
        let socket = try fixture.connect(
            sending: "POST /echo HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n")
        #expect(try socket.reply().status == 100)
        try socket.send("2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")
        #expect(try socket.reply().body == "abc")
    }

    @Test func aHandlerCannotInjectLinesOrReframeTheResponse() throws {
        fixture.router.get("/odd") { _ in
            Response(headers: ["Location": "/\r\nForged: 1", "Bad\r\nForged": "2", "content-length": "9"], body: [65])
        }
        let reply = try fixture.get("/odd").reply()
        #expect(reply.headers["Location"] == "/  Forged: 1")
        #expect(reply.headers["Forged"] == nil)
        #expect(reply.body == "A")
    }

    @Test func anUnexpectedFailureIsLoggedButNotShown() throws {
        struct DiskOnFire: Error {}
        fixture.router.get("/live/:session") { _ -> Response in throw DiskOnFire() }
        let reply = try fixture.get("/live/secret").reply()
        #expect(reply.status == 500)
        #expect(reply.body == #"{"error":"The server failed to answer. Its log says why."}"#)
        #expect(fixture.logged.all == ["warning: A GET request under /live failed: DiskOnFire()"])
    }

    @Test func aResetCancelsTheAnswerInProgress() throws {
        let late = PublishSubject<Response>()
        fixture.router.get("/late") { _ in late.asSingle() }
        let socket = try fixture.get("/late")
        try fixture.loop.wait { late.hasObservers }
        socket.reset()
        try fixture.loop.wait { !late.hasObservers && fixture.server.connectionCount == 0 }
    }

    @Test func stoppingClosesEverythingSoThatTheLoopEnds() throws {
        let socket = try fixture.get("/hello")
        _ = try socket.reply()
        fixture.server.stop()
        fixture.loop.run()
        try socket.readToEnd()
        #expect(fixture.server.connectionCount == 0)
    }

    @Test func datesAreInTheFixedFormat() {
        #expect(httpDate(secondsSinceEpoch: 1_000_000_000) == "Sun, 09 Sep 2001 01:46:40 GMT")
    }
}
