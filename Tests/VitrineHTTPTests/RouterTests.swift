import Testing
import VitrineHTTP
import VitrineRx

struct RouterTests {
    let router = Router()

    @Test func aParameterHoldsItsDecodedSegment() throws {
        router.get("/repositories/:language") { .text($0.parameters["language"] ?? "") }
        #expect(try text("/repositories/C++%2FCLI%23/") == "C++/CLI#")
    }

    @Test func theMostSpecificPatternWinsWhateverTheOrder() throws {
        for pattern in ["/*", "/a/*", "/a/:b", "/a/b", "/"] { router.get(pattern) { _ in .text(pattern) } }
        #expect(
            try ["/", "/z", "/a", "/a/z", "/a/b", "/a/b/c"].map(text) == ["/", "/*", "/a/*", "/a/:b", "/a/b", "/a/*"])
    }

    @Test func anotherMethodGetsTheListOfAllowedOnes() throws {
        router.get("/widgets/:id") { _ in .noContent }
        router.add("DELETE", "/widgets/:id") { _ in .just(.noContent) }
        let response = try respond("PUT", "/widgets/a")
        #expect(response.status == 405)
        #expect(response.headers["Allow"] == "DELETE, GET, HEAD")
    }

    @Test func anUnknownPathIsNotFoundUnlessThereIsAFallback() throws {
        #expect(try respond("GET", "/nowhere").status == 404)
        router.fallback { .text($0.target) }
        #expect(try text("/nowhere") == "/nowhere")
    }

    @Test func aRefusalBecomesItsResponseWhetherThrownOrLate() throws {
        router.get("/now") { _ -> Response in throw HTTPError(403, "No \"entry\".") }
        router.get("/later") { _ in Single<Response>.error(HTTPError(507, "Full.")) }
        #expect(try text("/now") == #"{"error":"No \"entry\"."}"#)
        #expect(try respond("GET", "/later").status == 507)
    }

    private func respond(_ method: String, _ target: String) throws -> Response {
        var response: Response?
        router.respond(to: try Request(method: method, target: target)).subscribe(onSuccess: { response = $0 })
            .dispose()
        return try #require(response)
    }

    private func text(_ target: String) throws -> String {
        String(decoding: try respond("GET", target).body, as: UTF8.self)
    }
}
