import Testing
import VitrineHTTP
import VitrineNetworkTestSupport
import VitrineRx

struct LimitTests {
    let fixture: ServerFixture

    init() throws {
        fixture = try ServerFixture()
    }

    @Test(arguments: [
        ("POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 8000000\r\n\r\n", 413), ("GET / HTTP/1.1\r\nX: ", 431),
    ])
    func aRefusalReachesAClientThatIsStillSending(start: String, status: Int) throws {
        let socket = try fixture.connect(sending: start + String(repeating: "x", count: 8_000_000))
        let reply = try socket.reply()
        try socket.readToEnd()
        #expect(reply.status == status)
        #expect(reply.body.hasPrefix(#"{"error":"#))
        #expect(!socket.wasReset)
    }

    @Test func aRefusedClientThatStaysIsDropped() throws {
        let socket = try fixture.connect(sending: "nonsense\r\n")
        #expect(try socket.reply().status == 400)
        fixture.pass(seconds: 6)
        withExtendedLifetime(socket) { #expect(fixture.server.connectionCount == 0) }
    }

    @Test func drippingHeadersDoNotExtendTheirTenSeconds() throws {
        let socket = try fixture.connect(sending: "GET / HTTP/1.1\r\n")
        for _ in 0..<9 {
            fixture.pass(seconds: 1)
            try socket.send("X: y\r\n")
        }
        socket.readAvailable()
        #expect(socket.text == "")
        fixture.pass(seconds: 1)
        #expect(try socket.reply().status == 408)
    }

    @Test(arguments: [("", 10), ("POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf", 31)])
    func anUnfinishedRequestTimesOut(start: String, seconds: Int) throws {
        let socket = try fixture.connect(sending: start)
        fixture.pass(seconds: seconds)
        #expect(try socket.reply().status == 408)
    }

    @Test func aRequestCutShortIsRefused() throws {
        let socket = try fixture.connect(sending: "POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf")
        socket.endOutput()
        #expect(try socket.reply().status == 400)
    }

    @Test func aConnectionLastsWhileUsedAndEndsQuietlyWhenIdle() throws {
        let socket = try fixture.connect()
        for _ in 0..<3 {
            try socket.send("GET /hello HTTP/1.1\r\nHost: a\r\n\r\n")
            #expect(try socket.reply().status == 200)
            fixture.pass(seconds: 70)
        }
        fixture.pass(seconds: 6)
        try socket.readToEnd()
        #expect(socket.text == "")
    }

    @Test func anAnswerThatNeverComesIsGivenUp() throws {
        let late = PublishSubject<Response>()
        fixture.router.get("/late") { _ in late.asSingle() }
        let socket = try fixture.get("/late")
        fixture.pass(seconds: 61)
        #expect(try socket.reply().status == 503)
        #expect(!late.hasObservers)
    }

    @Test func nearTheDescriptorLimitNewcomersAreToldToRetry() throws {
        let fixture = try ServerFixture(descriptorLimit: 16)
        let admitted = try (0..<8).map { _ in try fixture.get("/hello") }
        let refused = try (0..<5).map { _ in try fixture.get("/hello") }
        #expect(try admitted.map { try $0.reply().status } == Array(repeating: 200, count: 8))
        for reply in try refused.map({ try $0.reply() }) {
            #expect(reply.status == 503)
            #expect(reply.headers["Retry-After"] == "5")
        }
        #expect(fixture.logged.all.count == 1)

        for socket in refused + [admitted[0]] { socket.close() }
        try fixture.loop.wait { fixture.server.connectionCount == 7 }
        #expect(try fixture.get("/hello").reply().status == 200)
        withExtendedLifetime(admitted) {}
    }
}
