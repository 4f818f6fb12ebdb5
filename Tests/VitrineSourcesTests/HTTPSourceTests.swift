import Testing
import VitrineHTTP
import VitrineJSON

struct HTTPSourceTests {
    let real: RealSources

    init() throws { real = try RealSources() }

    @Test(
        arguments: [
            ("application/json", #"{"n": 1}"#, ["n": 1]), ("text/csv", "a;b\r\nx;1,5\r\n", [["a": "x", "b": 1.5]]),
            ("text/plain", "42\n", 42), ("text/plain", "all well\n", "all well"),
        ] as [(String, String, JSON)])
    func aBodyIsDecodedByItsType(type: String, body: String, value: JSON) throws {
        real.router.fallback { _ -> Response in .text(body, contentType: type) }
        #expect(try real.fetch("type: http, url: 'http://HOST/'") == value)
    }

    @Test(
        arguments: [
            ("username: me, password: pw", ["GET", "Basic bWU6cHc=", nil, ""]),
            (#"token: "abc\n", body: {n: 1}"#, ["POST", "Bearer abc", "application/json", #"{"n":1}"#]),
            ("method: put, body: 007, headers: {content-type: a/b}", ["PUT", nil, "a/b", "007"]),
        ] as [(String, JSON)])
    func theRequestIsAsConfigured(keys: String, seen: JSON) throws {
        real.router.fallback { request -> Response in
            .json([
                .string(request.method), JSON(request.headers["Authorization"]), JSON(request.headers["Content-Type"]),
                .string(String(decoding: request.body, as: UTF8.self)),
            ])
        }
        #expect(try real.fetch("type: http, url: 'http://HOST/', \(keys)") == seen)
    }

    @Test func anUnchangedBodyIsNotDownloadedAgain() throws {
        var tags: [String?] = []
        real.router.fallback { request -> Response in
            tags.append(request.headers["If-None-Match"])
            return tags.count > 1 ? Response(status: 304) : .json(["n": 1]).with(header: "ETag", "\"v1\"")
        }
        let source = try real.source("type: http, url: 'http://HOST/', every: 100ms")
        _ = source.keepFresh()
        try real.loop.wait { source.figures.fetches >= 2 }
        #expect(tags.prefix(2) == [nil, "\"v1\""])
        #expect((source.reading.value, source.reading.error) == (["n": 1], nil))
    }

    @Test func brokenJSONSaysWhere() throws {
        real.router.fallback { _ -> Response in .text("{\"n\": }", contentType: "application/json") }
        let error = try real.failure("type: http, url: 'http://HOST/'")
        #expect(error.hasPrefix("The data cannot be read: invalid JSON at line 1, column 7"))
    }

    @Test func aFeedsLinksStartFromWhereItEndedUp() throws {
        let feed = "<rss><channel><title>News</title><item><title>One</title><link>1</link></item></channel></rss>"
        real.router.fallback { request -> Response in
            request.path == ["old"] ? Response(status: 301, headers: ["Location": "/new/feed"]) : .text(feed)
        }
        let item: JSON = ["title": "One", "link": "http://\(real.server.address)/new/1", "date": nil]
        #expect(try real.fetch("type: feed, url: 'http://HOST/old'") == ["title": "News", "items": [item]])
    }
}
