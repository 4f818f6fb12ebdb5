import Testing
import VitrineFlow
import VitrineJSON
import VitrineTesting

@testable import VitrineBoards
@testable import VitrineWidgets

@Suite struct ChoosingTests {
    static let load = "id: load, type: number, history: false, title: Load of $host, \(Fleet.load)"

    @Test func aViewerChoosesAJobAndHostsAndGoesBack() throws {
        let fleet = try Fleet(widgets: Self.load)
        let client = fleet.open()
        #expect(try client.chosen == ["node", "All"])
        try fleet.send("toggle", ["variable": "host", "value": "c"], from: client)
        try fleet.send("toggle", ["variable": "host", "value": "a"], from: client)
        let link = client.route
        #expect(link.description == "/boards/fleet?var-host=c&var-host=a")
        #expect(try client.state("load", "title") == "Load of c, a")

        try fleet.choose("job", ["edge"], in: client)
        #expect(client.route == "/boards/fleet?var-job=edge")
        #expect(try client.chosen == ["edge", "All"])
        #expect(try client.notices == [])

        try client.navigate(to: link)
        #expect(try client.chosen == ["node", "c, a"])
        #expect(try client.state("load", "phase") == "ready")
        #expect(fleet.queries == ["(a|b|c)", "c", "(c|a)", "e"].map { "load{instance=~\"\($0)\"}" })
        #expect(try fleet.test.open(link).chosen == ["node", "c, a"])
    }

    @Test func viewersOfOneChoiceShareOneFetchAndOneScene() throws {
        let fleet = try Fleet(widgets: Self.load, "id: other, type: clock")
        let clients = ["var-host=b", "var-host=b&var-job=node", "var-host=b"].map(fleet.open)
        fleet.test.wait(.seconds(25))
        #expect(fleet.queries.count == 3)
        #expect(fleet.test.wall.copyCount == 1)
        for client in clients { client.close() }
        fleet.test.wait(.seconds(600))
        #expect((fleet.queries.count, fleet.test.wall.copyCount, fleet.test.sources.copies.count) == (3, 0, 0))
    }

    @Test func aBoardThatNobodyNeedsFetchesNothing() throws {
        let fleet = try Fleet(widgets: Self.load)
        fleet.test.wait(.seconds(60))
        #expect(fleet.asked == [])
    }

    @Test(arguments: [
        ("var-host=x", "All", #""x" is not on offer for Host, so this shows All."#),
        ("var-host=a&var-host=a%22%7D", "a", #""a"}" is not on offer for Host, so this shows a."#),
        ("var-job=edge&var-job=node", "All", "Job takes one value, and was given 2, so this shows edge."),
        ("var-job=$__all", "All", "All is not on offer for Job, so this shows node."),
        ("var-hots=a", "All", #"This board has no variable "hots", so it is ignored."#),
    ])
    func whatIsNotOnOfferIsNeverSubstituted(query: String, host: String, notice: String) throws {
        let fleet = try Fleet(widgets: Self.load)
        let client = fleet.open(query)
        #expect(try client.chosen.last == .string(host))
        #expect(try client.notices == [notice])
        #expect(fleet.queries.count == 1)
        #expect(["(a|b|c)", "a", "e"].map { "load{instance=~\"\($0)\"}" }.contains(fleet.queries[0]))
    }

    @Test func anInputIsRefusedWhatIsNotOnOffer() throws {
        let fleet = try Fleet(widgets: Self.load)
        let client = fleet.open()
        for (variable, values) in [("host", ["x"]), ("job", ["node", "edge"]), ("host", []), ("no", ["a"])]
            as [(String, JSON)]
        {
            #expect(throws: (any Error).self) { try fleet.choose(variable, values, in: client) }
        }
        #expect(client.route == "/boards/fleet")
    }

    @Test func aChoiceStaysWhileItIsOfferedAndComesBackWithItsOption() throws {
        let fleet = try Fleet(widgets: Self.load)
        let client = fleet.open("var-host=b")
        for (hosts, text, notices) in [(["0", "b"], "b", 0), (["a"], "All", 1), (["a", "b"], "b", 0)] {
            fleet.hosts["node"] = hosts
            fleet.test.wait(.seconds(10))
            #expect(try client.chosen.last == .string(text))
            #expect(try client.notices.count == notices)
            #expect(client.route == "/boards/fleet?var-host=b")
        }
    }

    @Test func theFirstOptionStaysTheDefaultWhenAnotherComesBeforeIt() throws {
        let variables = #"{host: {source: {<<: *prom, query: 'up{job="node"}'}, field: instance}}"#
        let fleet = try Fleet(widgets: Self.load, variables: variables)
        let client = fleet.open()
        fleet.hosts["node"] = ["0", "a"]
        fleet.test.wait(.seconds(10))
        #expect(try client.chosen == ["a"])
    }

    @Test func aFailingSourceLeavesTheLastOptionsAndSaysSo() throws {
        let fleet = try Fleet(widgets: Self.load)
        let client = fleet.open()
        fleet.isListingDown = true
        fleet.test.wait(.seconds(10))
        #expect(try client.notices.first?.hasPrefix("The options of Host may be out of date.") == true)
        try fleet.choose("host", ["b"], in: client)
        #expect(try client.state("load", "phase") == "ready")
        fleet.isListingDown = false
        fleet.test.wait(.seconds(10))
        #expect(try client.notices == [])
    }

    @Test func withoutOptionsAWidgetAsksNothingAndSaysWhy() throws {
        let frame = "id: page, type: iframe, url: 'http://test/$host'"
        let fleet = try Fleet("variables: \(Fleet.variables), widgets: [{\(Self.load)}, {\(frame)}]") {
            $0.isListingDown = true
        }
        let client = fleet.open()
        for id in ["load", "page"] {
            #expect(try client.state(id, "phase") == "failed")
            #expect(
                try client.state(id, "health.error").string?.hasPrefix("The options of Host cannot be read.") == true)
        }
        #expect(try client.state("load", "title") == "Load of …")
        (fleet.isListingDown, fleet.hosts["node"]) = (false, [])
        fleet.test.wait(.seconds(10))
        #expect(try client.state("load", "health.error") == "Host has no options.")
        #expect(fleet.queries == [])
    }

    @Test func thePickerSearchesFiveThousandOptionsOnTheServer() throws {
        let fleet = try Fleet(widgets: "id: now, type: clock")
        fleet.hosts["node"] = (1...5000).map { "Host-\($0)" }
        let client = fleet.open("var-host=Host-4000")
        func search(_ text: JSON) throws -> (titles: [JSON], more: JSON?) {
            try fleet.send("search", ["variable": "host", "text": text], from: client)
            return (
                try client.controls("matches")["options"]?.each("title") ?? [], try client.controls("matches")["more"]
            )
        }
        #expect(try search("").titles.prefix(4) == ["All", "Host-4000", "Host-1", "Host-2"])
        #expect(try search("").more == 4899)
        #expect(try search("999 HOST").titles == ["Host-999", "Host-1999", "Host-2999", "Host-3999", "Host-4999"])
    }

    @Test func aQueryForThousandsOfHostsIsPosted() throws {
        let fleet = try Fleet(widgets: Self.load)
        fleet.hosts["node"] = (1...2000).map { "h\($0)" }
        _ = fleet.open()
        #expect(fleet.test.web.sent.last?.method == "POST")
        #expect(fleet.queries.last?.hasSuffix("|h2000)\"}") == true)
    }

    @Test func aChoiceThatWouldNotFitInAnAddressIsRefused() throws {
        let fleet = try Fleet(widgets: "id: now, type: clock")
        fleet.hosts["node"] = (1...200).map { "host-\($0)" }
        let client = fleet.open()
        #expect(throws: (any Error).self) {
            try fleet.choose("host", .array((1...200).map { .string("host-\($0)") }), in: client)
        }
        fleet.test.wait(.zero)
        #expect(client.effects.last?.value == "That many values do not fit in an address; choose fewer, or All.")
    }

    @Test func hiddenConstantAndIntervalVariables() throws {
        let fleet = try Fleet(
            widgets:
                "id: a, type: number, history: false, source: {<<: *prom, query: '$(kind)_total{env=\"$env\"}[$by] $$by'}",
            variables: "{env: {constant: live}, kind: {options: [x, y], hidden: true}, by: {intervals: [auto, 1.5h]}}",
            keys: "range: 6h")
        #expect(try fleet.open().chosen == ["12m"])
        _ = fleet.open("var-kind=y&var-by=1h30m")
        #expect(fleet.queries == [#"x_total{env="live"}[12m] $by"#, #"y_total{env="live"}[1h30m] $by"#])
    }

    @Test(arguments: [
        ("", ["n10:1", "n9:1", "B:2", "a:2"]), ("sort: natural", ["a:2", "B:2", "n9:1", "n10:1"]),
        ("sort: alphabetical, descending: true", ["n9:1", "n10:1", "a:2", "B:2"]),
        ("pattern: '^n', sort: numeric", ["n9:1", "n10:1"]), ("pattern: ':(.)'", ["1", "2"]),
        ("pattern: '(?<text>^.):(?<value>.)'", ["2"]),
    ])
    func optionsAreMatchedAndSorted(keys: String, expected: [String]) throws {
        let fleet = try Fleet("variables: {v: {source: {type: http, url: 'http://test/v'}, \(keys)}}") {
            $0.test.web.replies["http://test/v"] = ["n10:1", "n9:1", "B:2", "a:2", "n9:1", ""]
        }
        let client = fleet.open()
        try fleet.send("search", ["variable": "v", "text": ""], from: client)
        #expect(try client.controls("matches")["options"]?.each("value") == expected.map(JSON.string))
    }

    @Test func aReloadKeepsTheChoiceAndWhatIsUnchanged() throws {
        let fleet = try Fleet(widgets: Self.load)
        let client = fleet.open("var-host=b")
        try fleet.configure("variables: \(Fleet.variables), widgets: [{id: now, type: clock}, {\(Self.load)}]")
        #expect(client.widgetIDs == ["now", "load"])
        #expect(try client.chosen == ["node", "b"])
        #expect(fleet.asked.count == 2)

        try fleet.configure("widgets: [{id: now, type: clock}]")
        #expect(client.kinds == ["tabs", "board", "clock"])
        try fleet.configure("variables: \(Fleet.variables), widgets: [{\(Self.load)}]")
        #expect(client.kinds == ["tabs", "board", "boardControls", "number"])
        #expect(try client.state("load", "phase") == "ready")
    }

    @Test func aNamedSourceTakesTheVariablesOfTheBoardThatUsesIt() throws {
        let wall = try TestWall(
            """
            sources: {api: {type: http, url: "http://test/?v=$v&$top=1"}}
            boards:
              - {id: with, variables: {v: {options: [x]}}, widgets: [{id: a, type: number, source: api}]}
              - {id: without, widgets: [{id: b, type: number, source: api}]}
            """)
        #expect(Set(wall.web.requests) == ["http://test/?v=x&$top=1", "http://test/?v=$v&$top=1"])
    }

    @Test func theLargerViewKeepsTheBoardsChoiceAndItsLinkStandsAlone() throws {
        let fleet = try Fleet(widgets: "id: load, type: number, repeat: host, title: $host, \(Fleet.load)")
        let client = fleet.open("var-host=b&var-host=c")
        let link = try #require(try client.state("load~c", "detail").string.flatMap(Route.init(parsing:)))
        #expect(link == "/boards/fleet/load~c?var-host=c&var-job=node")
        try client.navigate(to: link)
        #expect(try client.output("title", of: "widgetDetail") == "c")
        try client.back()
        #expect(client.route == "/boards/fleet?var-host=b&var-host=c")

        let other = fleet.test.open("/boards/fleet/load~e?var-job=edge")
        #expect(try other.output("title", of: "widgetDetail") == "e")
        #expect(other.route == "/boards/fleet/load~e?var-job=edge")
    }

    @Test(arguments: [
        ("table", "page", "rows"), ("list", "state", "items"), ("status", "state", "checks"),
        ("chart", "state", "routes"),
    ])
    func aRowOrASeriesOpensABoardWithItsValues(type: String, output: String, key: String) throws {
        let opens = "opens: {board: fleet, variables: {host: instance}}"
        let fleet = try Fleet(widgets: "id: w, type: \(type), \(opens), \(Fleet.load)", keys: "range: 1h")
        let client = fleet.open("var-job=edge&from=now-5m")
        let value = try client.output(output, of: "widget:w")
        let first = (value["data"] ?? value)[key]?[0]
        #expect(first?["route"] ?? first == "/boards/fleet?from=now-5m&to=now&var-host=a&var-job=edge")
    }

    @Test func selectingALinkedRowFollowsItsLink() throws {
        let fleet = try Fleet(
            widgets: "id: w, type: table, opens: {board: fleet, variables: {host: instance}}, \(Fleet.load)")
        let client = fleet.open()
        try client.send("selectRow", try client.output("page", of: "table")["rows"]?[0]?["key"] ?? nil, to: "table")
        #expect(try client.chosen == ["node", "a"])
    }
}
