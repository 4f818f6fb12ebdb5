import Testing
import VitrineJSON
import VitrinePropertyTestSupport

@testable import VitrineFormats

@Suite struct DatasetTests {
    static let zone = Zone(named: "Europe/Berlin") ?? .utc

    func dataset(_ bytes: [UInt8], named name: String) throws -> Dataset {
        let read = try Document(bytes, name: name).read()
        let records = Records(read.json.array ?? [], notations: .init(stored: read.notations.json), zone: Self.zone)
        return Dataset(findingTotalsIn: try records.names.map { try records.column(FieldPath($0)).settled() })
    }

    func kind(of cells: [JSON], named name: String = "c") -> Column.Kind {
        Records(cells.map { .object([name: $0]) }, zone: .utc).column(FieldPath(name)).kind
    }

    @Test(arguments: 1...25 as ClosedRange<UInt64>)
    func aTableIsTheSameInEverySpelling(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let count = random.number(3...30)
        // The 13th proves the order, and the first amount its decimal mark.
        let days = try (0..<count).map {
            try #require(
                CalendarDay(year: 2026, month: random.number(1...12), day: $0 == 1 ? 13 : random.number(1...28)))
        }
        let amounts = (0..<count).map {
            $0 > 0 && random.number(below: 8) == 0 ? nil : Double(random.number(-900_000...900_000)) / 100
        }
        let names = (0..<count).map { _ in random.pick(["Zoë", "a, b", "say \"hi\"", "x;y", "OPS-9"]) }
        let (codes, truths) = (
            (0..<count).map { "0\(1000 + $0)" }, (0..<count).map { _ in Bool.random(using: &random) }
        )
        let header = ["day", "name", "amount", "zip", "paid"]
        let expected = Dataset([
            Column("day", .date, days.map(Cell.date)), Column("name", .text, names.map(Cell.text)),
            Column("amount", .number, amounts.map(Cell.init)), Column("zip", .text, codes.map(Cell.text)),
            Column("paid", .boolean, truths.map(Cell.boolean)),
        ])

        let dateSpellings: [(Int, Int, Int) -> String] = [
            { "\($0)-\($1.padded(to: 2))-\($2.padded(to: 2))" }, { "\($2)/\($1)/\($0)" }, { "\($1)/\($2)/\($0)" },
            { "\($2.padded(to: 2)).\($1.padded(to: 2)).\($0)" }, { "\($0)/\($1)/\($2)" },
            { "\($2)-\("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(separator: " ")[$1 - 1])-\($0 % 100)" },
        ]
        for spell in dateSpellings {
            let (mark, grouping) = random.pick([(".", ""), (".", ","), (",", "."), (",", " "), (".", "'")])
            let rows = (0..<count).map { row -> [String] in
                let (year, month, day) = days[row].parts
                let amount = amounts[row]?.written(decimals: 2, mark: mark, grouping: grouping) ?? ""
                return [spell(year, month, day), names[row], amount, codes[row], truths[row] ? "TRUE" : "false"]
            }
            let (delimiter, ending) = (random.pick([",", ";", "\t"]), random.pick(["\n", "\r\n"]))
            let csv = ([header] + rows).map {
                $0.map { "\"\($0.replacing("\"", with: "\"\""))\"" }.joined(separator: delimiter)
            }
            .joined(separator: ending)
            let utf16 = "\u{FEFF}\(csv)".utf16.flatMap { unit -> [UInt8] in [UInt8(unit & 0xFF), UInt8(unit >> 8)] }
            #expect(
                try dataset(random.pick([Array(csv.utf8), [0xEF, 0xBB, 0xBF] + csv.utf8, utf16]), named: "a.csv")
                    == expected)

            let objects = rows.map { JSON.object(JSONObject(zip(header, $0.map(JSON.string)))) }
            #expect(try dataset(JSON.array(objects).bytes, named: "a.json") == expected)
        }
        let typed = expected.json()["rows"]?.array?.map { JSON.object(JSONObject(zip(header, $0.array ?? []))) } ?? []
        #expect(try dataset(Array(typed.map(\.text).joined(separator: "\n").utf8), named: "a.jsonl") == expected)
    }

    @Test(arguments: [
        ["1.2.3", "1.10.2"], ["10.1.2020.4"], ["OPS-1-2-2020"], ["v1.2.2020"], ["Room 12 May 3"],
        ["1,2,2020", "3,4,2021"], ["555-12-3456"],
        ["a", "b", "2026-03-01"], ["1st", "2nd"], ["+15555550100"],
    ])
    func whatOnlyResemblesDatesOrNumbersIsText(cells: [String]) {
        #expect(kind(of: cells.map(JSON.string)) == .text)
    }

    @Test func aColumnsNameDecidesWhereItsCellsCannot() {
        #expect(kind(of: ["10.11.12", "10.12.13"], named: "Version") == .text)
        #expect(kind(of: [1.9, 1.11, 2], named: "version") == .text)
        #expect(kind(of: [0, 7, 12], named: "version") == .number)
        #expect(kind(of: [true, false], named: "release") == .boolean)
        #expect(kind(of: [20_260_130], named: "bookingDate") == .date)
        #expect(kind(of: [20_260_130], named: "total") == .number)
    }

    @Test func textStaysTextInASpreadsheet() {
        let texts = ["=1+1", "@x", "02134", "1234567890123456789", "a,b", "Zoë", "x;-1"]
        let dataset = Dataset([
            Column("+a", .text, texts.map(Cell.text)), Column("n", .number, texts.map { _ in .number(-1.5) }),
        ])
        let lines = ["'=1+1", "'@x", "'02134", "'1234567890123456789", "\"a,b\"", "Zoë", "\"x;'-1\""].map {
            $0 + ",-1.5\r\n"
        }
        #expect(dataset.csv() == Array(("\u{FEFF}'+a,n\r\n" + lines.joined()).utf8))
    }

    @Test(arguments: 1...20 as ClosedRange<UInt64>)
    func noCellsTrap(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let pieces = [
            "0", "1", "12", "31", "2026", "9999999999999999999", "/", ".", ",", ":", "-", "+", " ", "e", "$", "T", "Z",
            "Mar", "Total", "inf", "(", "ms", "q", "٣",
        ]
        let extremes: [JSON] = [
            .integer(.min), .integer(.max), 1e308, -1e308, .number(.leastNonzeroMagnitude), nil, true, [1],
        ]
        for _ in 0..<60 {
            let cells = (0..<4).map { _ in
                random.number(below: 5) == 0 ? random.pick(extremes) : .string(random.text(from: pieces, upTo: 7))
            }
            var options = ColumnOptions()
            if Bool.random(using: &random) { options.dates["date"] = random.pick(ColumnOptions.DateCount.allCases) }
            let records = Records(cells.map { ["date": $0] }, options: options, zone: Self.zone)
            let dataset = Dataset(
                findingTotalsIn: [.any, .figures, .dates, .axis, .labels].map { records.column("date", for: $0) })
            for column in dataset.columns { #expect(dataset.order(by: column).sorted() == [0, 1, 2, 3]) }
            #expect(dataset.csv().count > 10)
        }
    }
}
