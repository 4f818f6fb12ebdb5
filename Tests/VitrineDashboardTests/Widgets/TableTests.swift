import Testing
import VitrineJSON
import VitrineTesting

@Suite struct TableTests {
    let test: TestWall
    let client: HeadlessClient

    init() throws {
        test = try TestWall(widgets: "{id: t, type: table, page-size: 2}")
        let rows: JSON = [
            ["name": "Oslo", "sold": 9], ["name": "bergen", "sold": nil],
            ["name": "A/B & C?", "sold": 10, "more": ["x": 1]],
        ]
        test.push(["rows": rows], to: "t")
        client = test.open()
    }

    func keys(of viewer: HeadlessClient? = nil) throws -> [JSON] {
        try (viewer ?? client).output("page", of: "table")["rows"]?.each("key") ?? []
    }

    @Test func aViewerWhoComesAfterEveryoneHasLeftGetsTheRowsOfNow() throws {
        #expect(try keys(of: test.open()) == ["Oslo", "bergen"])
        test.hub.endAll()
        test.push(["rows": [["name": "Turku"]]], to: "t")
        #expect(try keys(of: test.open()) == ["Turku"])
    }

    @Test func sortingGoesUpThenDownThenBackWithBlanksLast() throws {
        var orders: [[JSON]] = []
        for _ in 0..<3 {
            try client.send("sort", "sold", to: "table")
            orders.append(try keys())
        }
        #expect(orders == [["Oslo", "A/B & C?"], ["A/B & C?", "Oslo"], ["Oslo", "bergen"]])
    }

    @Test func eachViewerKeepsAFilterOfTheirOwnAcrossUpdatesAndScreens() throws {
        let other = test.open()
        try client.send("filter", " OSL ", to: "table")
        test.push(["title": "Sales"], to: "t")
        try client.send("selectRow", "Oslo", to: "table")
        try client.back()
        #expect(try keys() == ["Oslo"])
        #expect(try keys(of: other) == ["Oslo", "bergen"])
    }

    @Test(arguments: [(2, 2), (.max, 2), (.min, 1)])
    func aPageStaysWithinTheTable(asked: Int, shown: Int) throws {
        try client.send("showPage", .integer(asked), to: "table")
        #expect(try client.output("page", of: "table")["page"]?.int == shown)
    }

    @Test func aRowPushesItsRecordWhichIsADeepLinkAndStaysLive() throws {
        try client.send("showPage", 2, to: "table")
        try client.send("selectRow", "A/B & C?", to: "table")
        let linked = test.open(client.route)
        #expect(try linked.output("fields", of: "record").each("name") == ["name", "sold", "more.x"])
        test.push(["rows": [["name": "Oslo"]]], to: "t")
        #expect(try client.output("fields", of: "record") == [])
    }

    @Test func aRecordKeepsItsColumnsUnits() throws {
        let test = try TestWall(widgets: "{id: t, type: table, columns: [id, {value: size, unit: bytes}]}")
        test.push(["rows": [["id": 2024, "size": 4096]]], to: "t")
        let fields = try test.open("/boards/main/t?row=2024").output("fields", of: "record")
        #expect(fields.each("value") == ["2024", 4096])
        #expect(fields.each("format") == [nil, ["unit": "bytes"]])
    }

    @Test func aStaleRowChangesNothing() throws {
        try client.send("selectRow", "Gone", to: "table")
        #expect(client.route == "/boards/main")
    }

    @Test func aLongTableSendsOnePage() throws {
        test.push(["rows": .array((0..<2000).map { ["id": .integer($0)] })], to: "t")
        for _ in 0..<2 { try client.send("sort", "id", to: "table") }
        #expect(try keys() == ["1999", "1998"])
    }
}
