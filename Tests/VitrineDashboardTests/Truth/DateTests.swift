import Testing
import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineTesting

/// Dates are read by the column, in the wall's zone.
@Suite struct DateTests {
    static let west = "America/Los_Angeles"

    @Test(arguments: [west, "Pacific/Auckland"])
    func aDayIsNeverShifted(zone: String) throws {
        let card = try Card("type: chart", csv: "day,orders / 2026-03-02,5 / 2026-03-03,9", zone: zone)
        #expect(card["data.isDaily"] == true)
        #expect(card.points.last == [moment("2026-03-03"), 9])
        #expect(try card.data()["rows"] == [["2026-03-02", 5], ["2026-03-03", 9]])
    }

    @Test func aTimeWithoutAZoneIsInTheWalls() throws {
        let csv = "date,name,n / 2026-03-02 10:00,x,1 / 2026-03-09 10:00,y,2"
        let times = [moment("2026-03-02T18:00Z"), moment("2026-03-09T17:00Z")]
        #expect(try Card("type: chart", csv: csv, zone: Self.west).points.map { $0[0] } == times)
        #expect(try Card("type: list", csv: csv, zone: Self.west)["data.items"].each("date") == times)
        #expect(
            try Card("type: table", csv: csv, zone: Self.west).firstCells == ["2026-03-02 10:00", "2026-03-09 10:00"])
    }

    @Test(arguments: [
        "03/17/2026 03/14/2026 03/04/2026", "17/03/2026 14/03/2026 04/03/2026", "17.03.26 14.03.26 04.03.26",
        "17/03/26 14/03/26 04/03/26", "3/17/26 3/14/26 3/4/26", "17-Mar-26 14-Mar-26 4-Mar-26",
        "20260317 20260314 20260304",
        "2026/3/17 2026/3/14 2026/3/4", "17-03-2026 14-03-2026 04-03-2026",
    ])
    func anyCellProvesTheOrder(days: String) throws {
        let rows = zip(days.split(separator: " "), [30, 20, 10]).map { "\($0),\($1)" }
        let card = try Card("type: chart", csv: (["when,n"] + rows).joined(separator: " / "))
        #expect([card["data.axis"], card["data.value"]] == ["time", 30])
        #expect(try card.data()["rows"] == [["2026-03-04", 10], ["2026-03-14", 20], ["2026-03-17", 30]])
    }

    @Test func aListsDatesFollowTheirColumnAndItsNeighbours() throws {
        let card = try Card("type: list", csv: "name,date / a,13/03/2020 / b,12/03/2020")
        #expect(card["data.items"].each("date") == [moment("2020-03-13"), moment("2020-03-12")])
        #expect(card["data.items.0.isDay"] == true)
        let booked = try Card("type: list", csv: "name,date,booked / a,12/03/2020,13/03/2020")
        #expect(booked["data.items.0.date"] == moment("2020-03-12"))
    }

    @Test func aBareDateAmongTimesStaysADay() throws {
        let card = try Card("type: list", csv: "name,date / a,2026-03-06 / b,2026-03-08 08:00", zone: Self.west)
        #expect(card["data.items"].each("date") == [moment("2026-03-06"), moment("2026-03-08T15:00:00Z")])
        #expect(card["data.items.0.isDay"] == true)
        #expect(card["data.items.1.isDay"] != true)
    }

    @Test(arguments: ["type: list", "type: chart, x: date", "type: table, sort: date"])
    func anOpenOrderNamesTheKeyThatSettlesIt(widget: String) throws {
        let csv = "name,date,n / a,01/03/2020,1 / b,12/02/2020,2"
        #expect(
            try Card(widget, csv: csv).error == """
                In the column "date", "01/03/2020" could be 2020-03-01 or 2020-01-03; set "date-order" to day-first or month-first.
                """)
        for card in [
            try Card(widget + ", date-order: month-first", csv: csv),
            try Card(widget, csv: csv, source: "date-order: month-first"),
        ] {
            #expect(try card.data()["rows"]?.text.contains("2020-12-02") == true)
        }
    }

    @Test func aTableThatIsNotSortedShowsOpenDatesAsWrittenAndSaysSo() throws {
        let card = try Card("type: table", csv: "date,n / 01/03/2020,1")
        #expect(card.firstCells == ["01/03/2020"])
        #expect(card["data.note"].string?.contains("date-order") == true)
    }

    @Test(arguments: [
        ("13/03/2026,1 / 03/14/2026,2", "mixes orders"), ("26/03/17,1 / 26/03/18,2", "day-first or year-first"),
    ])
    func whatCanBeReadInTwoWaysIsAnError(rows: String, words: String) throws {
        #expect(try Card("type: chart", csv: "day,n / " + rows).error.contains(words))
    }

    @Test func largeNumbersAreTimesOnlyIfTheyAreSaidOrPlainlyAre() throws {
        let accounts = try Card("type: chart", csv: "account,n / 4001234567,1 / 1200045000,2")
        #expect(accounts.points == [["4001234567", 1], ["1200045000", 2]])
        #expect(try Card("type: chart", csv: "buyer,n / 4001234567,1 / 1200045000,2")["data.axis"] == "category")
        #expect(try Card("type: chart", csv: "sampled,n / 1772445600,1 / 1772449200,2")["data.axis"] == "time")
    }

    @Test(
        arguments: [
            ("excel", "46083", "2026-03-02"), ("excel", "46083.4166666667", moment("2026-03-02T18:00Z")),
            ("seconds", "86400", 86_400_000), ("milliseconds", "5", 5),
            ("nanoseconds", "1772445600000000000", 1_772_445_600_000),
        ] as [(String, String, JSON)])
    func aKeySaysWhatAColumnCounts(count: String, cell: String, read: JSON) throws {
        let card = try Card("type: chart, date-columns: {c: \(count)}", csv: "c,n / \(cell),1", zone: Self.west)
        #expect(try card.data()["rows"] == [[read, 1]])
    }

    @Test func aKeyThatNamesNoColumnIsAnError() throws {
        #expect(
            try Card("type: table, date-columns: {dya: excel}", csv: "day,n / 1,1").error.contains(
                "did you mean \"day\""))
    }
}
