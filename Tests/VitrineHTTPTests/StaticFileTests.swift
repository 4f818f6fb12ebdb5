import Testing
import VitrineHTTP

struct StaticFileTests {
    let file = StaticFile(path: "scenes/board.js", bytes: [1, 2, 3], gzipped: [9])

    @Test(arguments: [
        ("a.min.JS", "text/javascript; charset=utf-8"), ("icon.svg", "image/svg+xml"),
        ("css", "application/octet-stream"),
    ])
    func theExtensionGivesTheType(path: String, type: String) throws {
        #expect(
            StaticFile(path: path, bytes: []).response(to: try Request(target: "/")).headers["Content-Type"] == type)
    }

    @Test(arguments: [
        ("gzip, br", true), ("br, GZIP;q=0.5", true), ("*", true), ("", false), ("br", false),
        ("gzip; q=0.0, *", false),
    ])
    func gzipIsSentOnlyWhenAccepted(offer: String, isCompressed: Bool) throws {
        let response = try get(["Accept-Encoding": offer])
        #expect(response.body == (isCompressed ? [9] : [1, 2, 3]))
        #expect(response.headers["Content-Encoding"] == (isCompressed ? "gzip" : nil))
        #expect(response.headers["Vary"] == "Accept-Encoding")
    }

    @Test(arguments: ["", "W/", "\"other\", "])
    func aKnownTagIsNotModified(prefix: String) throws {
        let tag = try #require(try get([:]).headers["ETag"])
        let response = try get(["If-None-Match": prefix + tag])
        #expect(response.status == 304)
        #expect(response.headers["ETag"] == tag)
        #expect(response.headers["Cache-Control"] == "no-cache")
    }

    @Test func changedContentIsSentAgain() throws {
        let old = StaticFile(path: "scenes/board.js", bytes: [1, 2, 4])
        #expect(try get(["If-None-Match": "\"\(old.tag)\""]).status == 200)
    }

    private func get(_ headers: Headers) throws -> Response {
        file.response(to: try Request(target: "/", headers: headers))
    }
}
