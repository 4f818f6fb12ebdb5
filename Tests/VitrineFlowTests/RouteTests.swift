import Testing
import VitrineFlow
import VitrinePropertyTestSupport

struct RouteTests {
    @Test func aRepeatedNameKeepsAllItsValuesUntilItIsSet() {
        var route: Route = "/a?x=2&y=0&x=1"
        #expect((route.query["x"], route.description) == ("1", "/a?x=2&x=1&y=0"))
        route.query["y"] = nil
        #expect(route[all: "x"] == ["2", "1"])
        route.query["x"] = "3"
        #expect(route == "/a?x=3")
    }

    @Test(arguments: [
        ("/", Route(path: [])),
        ("//a///b/", Route(path: ["a", "b"])),
        ("/repositories/C%2B%2B?page=2", Route(path: ["repositories", "C++"], query: ["page": "2"])),
        ("/a+b?c=d+e&f&g=h=i", Route(path: ["a+b"], query: ["c": "d e", "f": "", "g": "h=i"])),
        ("/100%/%zz/%4", Route(path: ["100%", "%zz", "%4"])),
        ("/%FF", Route(path: ["\u{FFFD}"])),
        ("/a?b=c#d", Route(path: ["a"], query: ["b": "c"])),
    ])
    func parsingDecodes(text: String, route: Route) {
        #expect(Route(parsing: text) == route)
    }

    @Test(arguments: ["", "notes", "https://example.com/", "?a=b"])
    func textWithoutALeadingSlashIsNoRoute(text: String) {
        #expect(Route(parsing: text) == nil)
    }

    @Test func writingEscapesAndSortsTheQuery() {
        let route = Route(path: ["C#", "a/b", "é"], query: ["z": "1 & 2", "a": "x,y"])
        #expect(route.description == "/C%23/a%2Fb/%C3%A9?a=x,y&z=1%20%26%202")
    }

    @Test func noSegmentClimbsOrNamesAHost() {
        #expect(Route(path: ["", "example.com", ".", ".."]).description == "/.../example.com/..../.....")
    }

    @Test func anyRouteSurvivesARoundTrip() {
        let pieces = ["a", ".", "/", "\\", "?", "#", "%", "%41", "+", " ", "&", "=", "é", "\u{301}", "👩‍💻", "\0", "\r\n"]
        var random = SeededGenerator(seed: 1)
        func text() -> String { (0..<random.number(below: 5)).map { _ in random.pick(pieces) }.joined() }
        for _ in 0..<3000 {
            var route = Route(path: (0..<random.number(below: 4)).map { _ in text() })
            for _ in 0..<random.number(below: 3) { route.query[text()] = text() }
            #expect(Route(parsing: route.description) == route)
        }
    }
}
