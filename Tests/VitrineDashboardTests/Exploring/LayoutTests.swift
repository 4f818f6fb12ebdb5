import Testing
import VitrineJSON
import VitrineTesting

@Suite struct LayoutTests {
    private func areas(_ client: HeadlessClient) throws -> [JSON] {
        try client.widgetIDs.map { try client.controls("layout")["areas"]?["widget:\($0)"] ?? nil }
    }

    @Test func widgetsWithoutAPlaceFillTheGapsAndAllComeInReadingOrder() throws {
        let fleet = try Fleet(
            widgets: "id: low, type: clock, size: 12x1, at: [0, 2]", "id: wide, type: chart", "id: small, type: clock",
            "id: right, type: clock, size: 3x2, at: [9, 0]", variables: "{}", keys: "columns: 12")
        let client = fleet.open()
        #expect(client.widgetIDs == ["wide", "small", "right", "low"])
        #expect(try areas(client) == [[0, 0, 6, 1], [6, 0, 3, 1], [9, 0, 3, 2], [0, 2, 12, 1]])
        #expect(try client.state("low", "coarseSize") == ["columns": 4, "rows": 1])
    }

    @Test func copiesWrapBesideTheirNeighbourAndPushDownWhatIsBeneath() throws {
        let fleet = try Fleet(
            widgets: "id: each, type: clock, size: 8x3, at: [0, 0], repeat: host",
            "id: side, type: clock, size: 6x3, at: [18, 0]",
            "id: low, type: clock, size: 24x2, at: [0, 3]", keys: "columns: 24, row-height: 30")
        let client = fleet.open()
        #expect(client.widgetIDs == ["each~a", "each~b", "side", "each~c", "low"])
        #expect(try areas(client) == [[0, 0, 8, 3], [8, 0, 8, 3], [18, 0, 6, 3], [0, 3, 8, 3], [0, 6, 24, 2]])
    }

    @Test func aBoardWithOnlyVariablesFlowsAsAnyOther() throws {
        #expect(try Fleet(widgets: "id: a, type: clock").open().controls("layout") == nil)
    }

    @Test func aClosedSectionFetchesNothingAndOpensForOneViewer() throws {
        let section =
            "{title: Disks of $host, repeat: host, collapsed: true, widgets: [{id: disk, type: chart, \(Fleet.load)}]}"
        let fleet = try Fleet("range: 1h, variables: \(Fleet.variables), sections: [\(section)]")
        let (client, other) = (fleet.open(), fleet.open())
        fleet.test.wait(.seconds(30))
        #expect(fleet.queries == [])

        let heading = client.scenes.filter { $0.kind == "section" }[1].id
        #expect(try client.output("title", of: heading) == "Disks of b")
        try client.send("collapse", false, to: heading)
        #expect((client.widgetIDs, other.widgetIDs) == (["disk~b"], []))
        #expect(try client.controls("layout")["rows"] == [0, 0, 1, 0])
        try client.send("collapse", true, to: heading)
        fleet.test.wait(.seconds(30))
        #expect(fleet.queries == [#"load{instance=~"b"}"#])
    }

    @Test func aClosedSectionShowsAFaultInsideIt() throws {
        let widget = "{id: disk, type: number, critical: '> 5', \(Fleet.load)}"
        let fleet = try Fleet(
            "range: 1h, variables: \(Fleet.variables), sections: [{title: Disks, collapsed: true, widgets: [\(widget)]}]"
        )
        let client = fleet.open()
        #expect(try client.output("level", of: "section") == nil)
        fleet.figure = { _ in 9 }
        fleet.test.wait(.seconds(10))
        #expect(try client.output("level", of: "section") == "critical")
        #expect(try fleet.open("from=now-5m").output("level", of: "section") == "critical")
        #expect(try fleet.open("var-job=edge").output("level", of: "section") == nil)
    }

    @Test func aLinkIntoAClosedSectionOpensIt() throws {
        let fleet = try Fleet("sections: [{title: More, collapsed: true, widgets: [{id: n, type: number}]}]")
        let client = fleet.test.open("/boards/fleet/n?range=6h")
        #expect(try client.output("range", of: "widgetDetail") == "6h")
        try client.back()
        #expect((client.route, client.widgetIDs) == ("/boards/fleet", ["n"]))
    }

    @Test func copiesOfAnyValuesHaveIDsOfTheirOwnThatFitInAPath() throws {
        let fleet = try Fleet(
            widgets: "id: w, type: clock, repeat: v",
            variables: "{v: {options: ['a b', a/b, 東京, 大阪, 'h:9100'], all: true}}")
        let ids = fleet.open().widgetIDs
        #expect(Set(ids).count == 5 && ids.last == "w~h:9100")
        #expect(ids.allSatisfy { $0.wholeMatch(of: /w~[A-Za-z0-9:-]+/) != nil })
    }
}
