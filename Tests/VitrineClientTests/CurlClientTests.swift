import Testing
import VitrineClient
import VitrineHTTP
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineRx

struct CurlClientTests {
    let fixture: ClientFixture

    init() throws {
        fixture = try ClientFixture()
    }

    @Test func aReplyHasItsStatusHeadersAndBody() throws {
        let response = try fixture.send(ClientRequest(url: fixture.url("/record?q=C%2B%2B")))
        #expect(response.status == 200)
        #expect(response.headers["content-type"] == "text/plain; charset=utf-8")
        #expect(response.body == Array("Recorded".utf8))
        #expect(fixture.recorded.map(\.query) == [["q": "C++"]])
        #expect(fixture.recorded.first?.headers["User-Agent"] == "Vitrine")
    }

    @Test func anErrorStatusIsStillAnAnswer() throws {
        #expect(try fixture.send(ClientRequest(url: fixture.url("/missing"))).status == 404)
    }

    @Test(arguments: [("PUT", [0, 255, 0]), ("POST", nil), ("GET", [1]), ("HEAD", nil)] as [(String, [UInt8]?)])
    func theMethodHeadersAndBodyArrive(method: String, body: [UInt8]?) throws {
        try fixture.send(
            ClientRequest(url: fixture.url("/record"), method: method, headers: ["A": "b", "Empty": ""], body: body))
        let request = try #require(fixture.recorded.first)
        #expect(request.method == method)
        #expect(request.body == body ?? [])
        #expect([request.headers["A"], request.headers["Empty"]] == ["b", ""])
    }

    @Test func eachKindOfCredentialBecomesAnAuthorization() throws {
        let url = fixture.url("/record")
        try fixture.send(ClientRequest(url: url, authorization: .bearer("token")))
        try fixture.send(ClientRequest(url: url, authorization: .basic(username: "a", password: "b@")))
        let response = try fixture.send(ClientRequest(url: "http://a:b%40@\(fixture.host)/record"))
        #expect(
            fixture.recorded.map { $0.headers["Authorization"] } == [
                "Bearer token", "Basic YTpiQA==", "Basic YTpiQA==",
            ])
        #expect(response.url == url)
    }

    @Test func nothingCanInjectALine() {
        let url = fixture.url("/record")
        let requests = [
            (ClientRequest(url: url, method: "GET /x"), ClientError.badRequest(part: "the method")),
            (ClientRequest(url: url, headers: ["A\nB": "c"]), .badRequest(part: "a header's name")),
            (ClientRequest(url: url, headers: ["A": "b\r\nC: d"]), .badRequest(part: "the header A")),
            (ClientRequest(url: url, authorization: .bearer("a\nb")), .badRequest(part: "the token")),
            (ClientRequest(url: url + "\r\nA: b"), .badURL),
        ]
        for (request, error) in requests { #expect(throws: error) { try fixture.send(request) } }
        #expect(fixture.recorded.isEmpty)
    }

    @Test func theSizeLimitCountsDecompressedBytes() throws {
        let plain = [UInt8](repeating: 65, count: 1 << 20)
        let gzipped = try fixture.loop.value(of: fixture.loop.execute(Command(arguments: ["gzip"], input: plain)))
            .output
        fixture.router.get("/gzip") { _ in Response(headers: ["Content-Encoding": "gzip"], body: gzipped) }
        #expect(try fixture.send(ClientRequest(url: fixture.url("/gzip"), sizeLimit: 1 << 20)).body == plain)
        #expect(throws: ClientError.tooLarge(host: fixture.host, limit: 500_000)) {
            try fixture.send(ClientRequest(url: fixture.url("/gzip"), sizeLimit: 500_000))
        }
    }

    @Test func aLongReplyStopsAtTheDefaultLimit() {
        fixture.router.get("/long") { _ in Response(body: [UInt8](repeating: 0, count: 16 << 20 + 1)) }
        #expect(throws: ClientError.tooLarge(host: fixture.host, limit: 16 << 20)) {
            try fixture.send(ClientRequest(url: fixture.url("/long")))
        }
    }

    @Test func aReplyThatStallsTimesOutAndIsDisconnected() throws {
        fixture.router.get("/stall") { _ in .eventStream { _ in } }
        var failure: ClientError?
        _ = fixture.client.send(ClientRequest(url: fixture.url("/stall"), timeout: .seconds(3)))
            .subscribe(onFailure: { failure = $0 as? ClientError })
        try fixture.loop.wait { fixture.server.connectionCount == 1 }
        fixture.time.advanceTo(3)
        #expect(failure == .timedOut(host: fixture.host, after: .seconds(3)))
        try fixture.loop.wait { fixture.server.connectionCount == 0 }
    }

    @Test func aStreamOutlivesItsTimeoutAndEndsWithTheServer() throws {
        var stream: (any EventStream)?
        fixture.router.get("/events") { _ in .eventStream { stream = $0 } }
        var seen: [String] = []
        _ = fixture.client.stream(ClientRequest(url: fixture.url("/events"))).subscribe(
            onNext: { event in
                switch event {
                case .head(let head): seen.append("\(head.status)")
                case .chunk(let bytes): seen.append(String(decoding: bytes, as: UTF8.self))
                }
            }, onCompleted: { seen.append("end") })
        try fixture.loop.wait { seen == ["200"] }
        fixture.time.advanceTo(3600)
        stream?.write(Array("late".utf8))
        stream?.close()
        try fixture.loop.wait { seen == ["200", "late", "end"] }
    }

    @Test func disposalFromInsideAnEventDisconnectsAndLeavesTheLoopIdle() throws {
        fixture.router.get("/events") { _ in .eventStream { $0.write([1]) } }
        _ = try fixture.loop.value(of: fixture.client.stream(.init(url: fixture.url("/events"))).take(1).asSingle())
        try fixture.loop.wait { fixture.server.connectionCount == 0 }
        fixture.server.stop()
        fixture.loop.run()
    }

    @Test func simultaneousRequestsGetTheirOwnReplies() throws {
        fixture.router.get("/number/:value") { .text($0.path[1]) }
        var replies: [Int: [UInt8]] = [:]
        for number in 0..<30 {
            _ = fixture.client.send(ClientRequest(url: fixture.url("/number/\(number)")))
                .subscribe(onSuccess: { replies[number] = $0.body })
        }
        try fixture.loop.wait { replies.count == 30 }
        #expect(replies.allSatisfy { $1 == Array("\($0)".utf8) })
    }

    @Test func connectingOnlySendsNoRequest() throws {
        #expect(try fixture.send(ClientRequest(url: fixture.url("/record"), connectsOnly: true)).status == 0)
        fixture.loop.settle()
        try fixture.loop.wait { fixture.server.connectionCount == 0 }
        #expect(fixture.recorded.isEmpty)
    }

    @Test(arguments: [false, true])
    func aClosedPortIsNamedWithoutTheSecretsOfItsURL(connectsOnly: Bool) throws {
        // The server holds this port on 127.0.0.1, so no other test can be listening on it.
        let host = "127.0.0.2:\(fixture.server.address.port)"
        let error = try #require(throws: ClientError.self) {
            try fixture.send(ClientRequest(url: "http://me:secret@\(host)/secret?secret", connectsOnly: connectsOnly))
        }
        #expect(error.description == "Could not reach \(host): connection refused.")
    }

    @Test(arguments: [
        ("SSH-2.0-Example\r\n", "it is not HTTP"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf", "it ended early"),
        ("HTTP/1.1 200 OK\r\nHalf: a", "it ended early"),
        ("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\nnot gzip at all", "its compression is damaged or unknown"),
    ])
    func aBrokenReplySaysHow(reply: String, reason: String) throws {
        let host = try fixture.serve(verbatim: reply)
        #expect(throws: ClientError.badReply(host: host, reason: reason)) {
            try fixture.send(ClientRequest(url: "http://\(host)/"))
        }
    }

    @Test func endlessHeadersAreRefused() throws {
        let line = "X: \(String(repeating: "x", count: 1000))\r\n"
        let host = try fixture.serve(verbatim: "HTTP/1.1 200 OK\r\n" + String(repeating: line, count: 300))
        #expect(throws: ClientError.badReply(host: host, reason: "its headers exceed 256 KiB")) {
            try fixture.send(ClientRequest(url: "http://\(host)/"))
        }
    }

    @Test func anInterimResponseIsSkipped() throws {
        let host = try fixture.serve(verbatim: "HTTP/1.1 103 Hints\r\nLink: a\r\n\r\nHTTP/1.1 200 OK\r\nA: b\r\n\r\nc")
        #expect(try fixture.send(ClientRequest(url: "http://\(host)/")).headers == ["A": "b"])
    }

    @Test func offlineJudgesTheAddressAndNotTheServerName() {
        var request = ClientRequest(url: "https://bücher.invalid/")
        request.tls.serverName = "localhost"
        #expect(throws: ClientError.offline(host: "bücher.invalid")) { try fixture.send(request) }
    }

    @Test func anInternationalNameIsSentAsPunycode() throws {
        let port = fixture.server.address.port
        try fixture.send(ClientRequest(url: "http://bücher.localhost:\(port)/record"))
        try fixture.send(ClientRequest(url: fixture.redirect(to: "//xn--bcher-kva.localhost:\(port)/record")))
        #expect(
            fixture.recorded.map { $0.headers["Host"] } == Array(repeating: "xn--bcher-kva.localhost:\(port)", count: 2)
        )
    }

    @Test func offlineRefusesAnOutsideHost() {
        let outside = "https://wall.invalid/"
        #expect(throws: ClientError.offline(host: "wall.invalid")) { try fixture.send(ClientRequest(url: outside)) }
        #expect(fixture.client.refuses(outside))
        #expect(!fixture.client.refuses(fixture.url("/")))
        #expect(!CurlClient(loop: fixture.loop, offline: false).refuses(outside))
    }
}
