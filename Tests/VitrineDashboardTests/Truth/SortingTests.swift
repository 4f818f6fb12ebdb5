import Testing
import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineTesting

@Suite struct SortingTests {
    @Test(arguments: [
        ["28/Feb/26 9:05 AM", "02/Mar/26 1:30 PM", "15/Apr/26 11:00 AM"], ["12/31/2025", "01/15/2026"],
        ["2026-03-02T09:00:00+09:00", "2026-03-01T23:30:00-08:00"],
        ["Sat, 28 Feb 2026 09:00:00 GMT", "Mon, 2 Mar 2026 08:00:00 GMT"],
        ["28/Feb/2026:09:00:00 +0000", "02/Mar/2026:08:00:00 +0000"], ["Dec 9, 2025", "Feb 1, 2026"],
        ["OPS-9", "ops-10", "OPS-100"], ["10.0.0.2", "10.0.0.10", "192.168.1.1"],
        ["2001:db8::9", "2001:db8::a", "2001:db8::10"],
        ["0.005", "0.25", "0.5", "10", "+Inf"], ["le=\"0.25\"", "le=\"0.5\"", "le=\"+Inf\""],
        ["1.9.2", "1.10.0", "2.0.0"],
        ["900 KB", "1.5 MB", "2 GiB"], ["900ms", "1.2s", "1m 5s", "2h"], ["9:05 AM", "12:10 PM", "1:30 PM"],
        ["Dec 2025", "Feb 2026", "Apr 2026"], ["Jan", "Feb", "Mar", "Apr"], ["Ärger", "banana", "Éclair", "Zebra"],
        ["-$3.00", "€9.10", "$67.40"], ["999999999999999999", "1234567890123456789"],
        ["USD -20.00", "USD 9.10", "USD 1,200.00"],
    ])
    func cellsSortByWhatTheyMean(sorted: [String]) throws {
        let rows = sorted.enumerated().reversed().map { ["place": .integer($0), "cell": .string($1)] as JSON }
        let places = sorted.indices.map(JSON.integer)
        let json = JSON.array(rows).text
        #expect(try Card("type: table, sort: cell", json: json).firstCells == places)
        #expect(try Card("type: table, sort: cell, descending: true", json: json).firstCells == places.reversed())
    }

    @Test func bucketsInAFileSortByTheirBound() throws {
        let csv = "le,n / +Inf,4 / 10,3 / 0.5,2 / 0.25,1"
        #expect(try Card("type: table, sort: le", csv: csv).firstCells == ["0.25", "0.5", "10", "+Inf"])
        #expect(try Card("type: chart", csv: csv).points.map { $0[0] } == ["0.25", "0.5", "10", "+Inf"])
    }

    @Test(
        arguments: [
            ("£1,200", [1]), ("1.200,00", [1]), ("9.10", [2]), ("mar", [1]), ("Feb 28,", [2]), ("3:30 pm", [1]),
            ("23:30", []),
            ("2026-03-01", [1]), ("2026-03-01T23:30", [1]), ("4 kib", [1]), ("mib", [2]), ("märz", [1]),
        ] as [(String, [JSON])])
    func aFilterMatchesWhatIsDrawn(filter: String, found: [JSON]) throws {
        let csv = "n,at,paid,size / 1,2026-03-01T23:30:00Z,\"£1,200.00\",4096 / 2,2026-03-01T02:00:00Z,£9.10,3000000"
        let card = try Card(
            "type: table, columns: [n, at, paid, {value: size, unit: bytes}]", csv: csv, zone: "America/Los_Angeles")
        try card.client.send("filter", .string(filter), to: "table")
        #expect(card.firstCells == found)
    }

    @Test func withoutAZoneOfTheWallsAFilterGoesByTheViewers() throws {
        let test = try TestWall(widgets: "{id: t, type: table}")
        test.push(["rows": [["at": "2026-03-01T23:30:00Z"]]], to: "t")
        let client = test.open()
        try client.send("filter", "08:30", to: "table")
        #expect(try client.output("page", of: "table")["total"] == 0)
        try client.send("zone", "Asia/Tokyo", to: "table")
        #expect(try client.output("page", of: "table")["total"] == 1)
    }
}
