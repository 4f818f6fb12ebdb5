import Testing

@testable import VitrineHTTP

/// Everything that a parser makes of some bytes.
struct Parsed: Equatable {
    var events: [RequestParser.Event] = []
    var error: HTTPError?

    init(pieces: [ArraySlice<UInt8>]) {
        var parser = RequestParser(peer: "127.0.0.1")
        do {
            for piece in pieces {
                parser.append(piece)
                while let event = try parser.next() { events.append(event) }
            }
        } catch {
            self.error = error
        }
    }

    init(_ text: String) {
        self.init(pieces: [ArraySlice(text.utf8)])
    }

    var requests: [Request] {
        events.compactMap { if case .request(let request, _) = $0 { request } else { nil } }
    }
}

private let post = "POST / HTTP/1.1\r\nHost: a\r\n"
private let chunked = post + "Transfer-Encoding: chunked\r\n\r\n"

struct RequestParserTests {
    @Test func theTargetIsDecoded() throws {
        let request = try #require(Parsed("GET /a+b//%C3%A9/é?q=C%2B%2B+x=y&flag&q=2 HTTP/1.0\r\n\r\n").requests.first)
        #expect(request.path == ["a+b", "é", "é"])
        #expect(request.query == ["q": "C++ x=y", "flag": ""])
    }

    @Test func aWholeURLIsReducedToItsPath() {
        let parsed = Parsed("GET http://a/b?c HTTP/1.0\r\n\r\nGET HTTP://a?c HTTP/1.0\r\n\r\n")
        #expect(parsed.requests.map(\.target) == ["/b?c", "/?c"])
    }

    @Test func repeatedHeadersAreTrimmedAndJoined() throws {
        let request = try #require(Parsed(post + "X:\t1 \r\nx:2\r\nCookie: a\r\ncookie: b\r\n\r\n").requests.first)
        #expect(request.headers["X"] == "1, 2")
        #expect(request.headers["COOKIE"] == "a; b")
    }

    @Test func chunkExtensionsAndTrailersAreDropped() throws {
        let request = try #require(Parsed(chunked + "A;x=y\r\n0123456789\r\n0\r\nLate: 1\r\n\r\n").requests.first)
        #expect(request.body == Array("0123456789".utf8))
        #expect(request.headers["Late"] == nil)
    }

    @Test(arguments: [(32 << 10, nil), (32 << 10 + 1, 431)])
    func theHeadLimitIsExact(size: Int, status: Int?) {
        let parsed = Parsed(post + "X: " + String(repeating: "x", count: size - post.utf8.count - 7) + "\r\n\r\n")
        #expect(parsed.error?.status == status)
        #expect(parsed.requests.count == (status == nil ? 1 : 0))
    }

    @Test func theBodyLimitIsExactAndCountsEveryChunk() {
        let full = String(repeating: "x", count: 1 << 20)
        #expect(Parsed(post + "Content-Length: 1048576\r\n\r\n" + full).requests.first?.body.count == 1 << 20)
        #expect(Parsed(chunked + "100000\r\n\(full)\r\n0\r\n\r\n").requests.first?.body.count == 1 << 20)
        #expect(Parsed(chunked + "100000\r\n\(full)\r\n1\r\n").error?.status == 413)
    }

    @Test func anOversizedBodyIsRefusedInsteadOfInvited() {
        let parsed = Parsed(post + "Expect: 100-continue\r\nContent-Length: 1048577\r\n\r\n")
        #expect(parsed.events == [])
        #expect(parsed.error?.status == 413)
    }

    @Test(arguments: [
        "a", "/a\tb", "/%", "/%4g", "/%FF", "/?q=%C3", "/a%00", "/a/../b", "/%2e%2E", "/a%2F..%2Fb", "*",
    ])
    func aMalformedTargetIsRefused(target: String) {
        #expect(Parsed("GET \(target) HTTP/1.1\r\n").error?.status == 400)
    }

    @Test(arguments: [
        "\u{16}\u{3}", "GET /\r\n", "GET  / HTTP/1.1\r\n", "GET / HTTP/1.1\n", "GET / HTTP/1.1\r\n\r\n",
        post + "Host: b\r\n\r\n", post + "X : y\r\n", post + " folded\r\n", post + "X: a\rb\r\n", post + "X: \0\r\n",
        post + "Content-Length: 1\r\nContent-Length: 1\r\n\r\n", post + "Content-Length: +1\r\n\r\n",
        post + "Content-Length:\r\n\r\n", post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n",
        "POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n", chunked + "-1\r\n", chunked + "0x1\r\n",
        chunked + "\r\n", chunked + "1\r\nabc\r\n", chunked + "1;a\rb\r\n", chunked + "0\r\nno colon\r\n",
    ])
    func whatIsMalformedOrAmbiguousIsRefused(text: String) {
        #expect(Parsed(text).error?.status == 400)
    }

    @Test(arguments: [
        ("PRI * HTTP/2.0\r\n", 505), (post + "Transfer-Encoding: gzip, chunked\r\n\r\n", 501),
        (post + "Expect: magic\r\n\r\n", 417), (post + "Content-Length: 99999999999999999999999\r\n\r\n", 413),
        (chunked + "FFFFFFFFFFFFFFFFFF\r\n", 413),
    ])
    func whatIsUnsupportedGetsItsOwnStatus(text: String, status: Int) {
        #expect(Parsed(text).error?.status == status)
    }
}
