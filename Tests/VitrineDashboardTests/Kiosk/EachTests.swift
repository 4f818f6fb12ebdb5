import Testing
import VitrineJSON
import VitrineTesting

@Suite struct EachTests {
    let test: TestWall

    init() throws {
        let file = """
            kiosk: {strip: true}
            boards:
              - id: host
                variables:
                  host: {source: {type: http, url: "http://test/hosts", every: 5s}}
                widgets:
                  - id: load
                    title: Load of $host
                    type: number
                    critical: "> 5"
                    history: false
                    source: {type: http, url: "http://test/$host", every: 5s}
              - {id: other, widgets: [{id: note, type: text, text: Hello}]}
              - {id: unplayed, widgets: [{id: errors, type: number, critical: "> 1"}]}
            playlists:
              lobby: [{board: host, each: host, for: 20s}, {board: other, for: 10s}]
            """
        test = try TestWall(
            file,
            replies: ["http://test/hosts": ["a", "b"], "http://test/a": 1, "http://test/b": 2, "http://test/c": 3])
    }

    private func routes(of screen: HeadlessClient, for seconds: Int) throws -> Set<String?> {
        Set(
            try (0..<seconds).map { _ in
                test.wait(.seconds(1))
                return try screen.output("turn", of: "kiosk")["route"]?.string
            })
    }

    @Test func aBoardIsPlayedForEveryValueAsThoseChange() throws {
        let screen = try test.pair("Hall")
        #expect(
            try routes(of: screen, for: 50) == ["/boards/host?var-host=a", "/boards/host?var-host=b", "/boards/other"])
        test.web.replies["http://test/hosts"] = ["c"]
        test.wait(.seconds(10))
        #expect(try routes(of: screen, for: 30) == ["/boards/host?var-host=c", "/boards/other"])
        #expect(try test.open("/kiosk/lobby").output("turn", of: "kiosk") == screen.output("turn", of: "kiosk"))
    }

    @Test func eachTurnShowsItsOwnValue() throws {
        let screen = test.open("/kiosk/lobby")
        test.wait(.seconds(51))
        var titles: [JSON] = []
        for _ in 0..<2 {
            titles.append(try screen.output("state", of: "number")["title"] ?? .null)
            test.wait(.seconds(20))
        }
        #expect(titles == ["Load of a", "Load of b"])
    }

    @Test func theStripKnowsOfAFaultInACopyThatIsNotOnTheScreen() throws {
        let screen = test.open("/kiosk/lobby")
        test.push(["value": 9], to: "errors")
        test.wait(.seconds(51))
        #expect(try screen.output("strip", of: "kiosk")["level"] == "ok")
        test.web.replies["http://test/b"] = 9
        test.wait(.seconds(6))
        #expect(try screen.output("turn", of: "kiosk")["route"] == "/boards/host?var-host=a")
        #expect(try screen.output("strip", of: "kiosk")["level"] == "critical")
        #expect(try screen.output("strip", of: "kiosk")["titles"] == ["Load of b"])
    }

    @Test func theStripIsNotWellWhileTheValuesCannotBeHad() throws {
        let failing = try TestWall(test.yaml)
        let screen = failing.open("/kiosk/lobby")
        failing.wait(.seconds(30))
        #expect(try screen.output("turn", of: "kiosk")["route"] == "/boards/host")
        #expect(try screen.output("strip", of: "kiosk")["level"] == "unknown")
    }

    @Test func nothingIsFetchedForADarkScreen() throws {
        let never = "when: {dates: 2020-01-01}"
        try test.configure(
            test.yaml.replacing("for: 20s", with: never).replacing("for: 10s", with: never).replacing(
                #"critical: "> 5""#, with: ""))
        let (screen, before) = (test.open("/kiosk/lobby"), test.web.requests.count)
        test.wait(.seconds(600))
        #expect(screen.board == nil && test.web.requests.count == before)
    }

    @Test(arguments: [
        ("{board: a, each: hots}", "did you mean"), ("{board: b, each: host}", "a board that has variables"),
        ("{route: /repositories, each: host}", "a board that has variables"),
        (#"{route: "/boards/a?var-host=x", each: host}"#, "already chosen"),
    ])
    func aBadEachIsAnError(item: String, cause: String) {
        let found = faults(
            in: "boards: [{id: a, variables: {host: {options: [x]}}}, {id: b}]\nplaylists: {tv: [\(item)]}")
        #expect(found.count == 1 && found[0].hasPrefix("2:") && found[0].contains(cause), "\(found)")
    }
}
