import Testing
import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrinePropertyTestSupport

struct CSVTests {
    private func read(_ text: String, options yaml: String = "") throws -> JSON {
        let options = try ConfigFile(name: "", directory: "/", text: yaml).decode(environment: [:], FormatOptions.init)
            .value
        return try Document(Array(text.utf8), name: "a.csv").value(options)
    }

    private func column(_ cells: [String], options: String = "") throws -> [JSON] {
        let text = "id;value\n" + cells.map { "x;\($0)\n" }.joined()
        return try read(text, options: options).array?.compactMap { $0["value"] } ?? []
    }

    @Test(arguments: [
        "city,sum\nKöln,1234.5\nOslo,-2\n",
        "\u{FEFF}city;sum\r\nKöln;1.234,5\r\nOslo;-2",
        "city\tsum\rKöln\t1234,5\rOslo\t2-\r",
        "sep=|\ncity|sum\nKöln|1 234,5 €\nOslo|−2 €",
        " city , sum \n \"Köln\" , \"$1,234.50\"\nOslo,($2)",
        "Sales, by city\n\ncity;sum\n\nKöln;1234,5\n;\nOslo;-2\n\nMade on Monday\n",
        "Sales,\n,\ncity,sum,,\nKöln,1234.5,,\nOslo,-2,,",
        "Exported,2025-03-04 10:00\ncity,sum\nKöln,1234.5\nOslo,-2",
        "# made by hand, twice\ncity,sum\nKöln,1234.5\ncity,sum\nOslo,-2",
        "city,sum\n,kg\nKöln,１２３４．５\nOslo\0\0,-2",
        "```csv\ncity,sum\nKöln,1.2345e3\nOslo,-2\n```\n",
        "city,sum\nKöln,1234.5\nOslo,-2\n\u{1A}",
    ])
    func readsTheSameTableHoweverItWasSaved(text: String) throws {
        #expect(try read(text).text == #"[{"city":"Köln","sum":1234.5},{"city":"Oslo","sum":-2}]"#)
    }

    @Test func readsQuotesAndLineBreaks() throws {
        #expect(try read("a,b\n\"x\r\n\"\"y\"\", z\",5\" disk") == [["a": "x\n\"y\", z", "b": "5\" disk"]])
    }

    @Test(arguments: [
        ["007", "12"], ["1234567890123456", "1"], ["+4915112345678"], ["192.168.100.200"], ["1.2.3"], ["$1", "€2"],
        ["2025-03-04"], ["1", "about 2"], ["1e999"], ["NA", "-"],
    ])
    func keepsAsTextWhatOnlyLooksLikeNumbers(cells: [String]) throws {
        #expect(try column(cells) == cells.map(JSON.string))
    }

    @Test func readsGapsAmongNumbersAsNull() throws {
        #expect(try column(["1", "", "n/a", "NaN", "-inf", "#DIV/0!"]) == [1, .null, .null, .null, .null, .null])
    }

    @Test func readsASingleColumnWithCommasInIt() throws {
        #expect(try read("load\n1,5\n2,25") == [["load": 1.5], ["load": 2.25]])
        #expect(try read("name\nAl\nLee, Bo\nCy") == [["name": "Al"], ["name": "Lee, Bo"], ["name": "Cy"]])
    }

    @Test func namesBlankAndRepeatedColumnsAndFillsShortRows() throws {
        #expect(
            try read(",n,n\nx,1,2\ny,3").text == #"[{"column1":"x","n":1,"n_3":2},{"column1":"y","n":3,"n_3":null}]"#)
    }

    @Test func takesYearsAsColumnNames() throws {
        #expect(try read("city,2024,2025\nOslo,1,2") == [["city": "Oslo", "2024": 1, "2025": 2]])
    }

    @Test func learnsTheDecimalMarkFromOtherColumns() throws {
        #expect(try read("a;b\n1.500;0,5") == [["a": 1500, "b": 0.5]])
    }

    @Test(arguments: [
        (
            "a;b\nx;1.500", #"line 2, column "b": "1.500" could be 1.5 or 1500"#, "decimal-mark: comma",
            #"[{"a":"x","b":1500}]"#
        ),
        ("a;b\nx;1.5\ny;2,5", "mixes decimal marks", "text-columns: b", #"[{"a":"x","b":"1.5"},{"a":"y","b":"2,5"}]"#),
        ("a,b;c\nx,y;z", #"separated by ";" or ",""#, "delimiter: ';'", #"[{"a,b":"x,y","c":"z"}]"#),
        ("x,1\ny,2", "looks like data", "header-row: 0", #"[{"column1":"x","column2":1},{"column1":"y","column2":2}]"#),
        ("A,B\na,b\nx,1\ny,2", "either line 1 or line 2", "header-row: 2", #"[{"a":"x","b":1},{"a":"y","b":2}]"#),
    ])
    func namesTheOptionThatSettlesADoubt(text: String, cause: String, option: String, settled: String) throws {
        let message = #expect(throws: FormatError.self) { try read(text) }?.description ?? ""
        #expect(message.contains(cause) && message.contains(option.prefix { $0 != ":" }))
        #expect(try read(text, options: option).text == settled)
    }

    @Test(arguments: [
        ("a,b\nx,1,200\ny,3,400", "line 2 has 3 cells, but the header has 2"),
        ("a,b\n\"x\ny\",1\n\"z,2\n", "a quote in line 4 is never closed"),
    ])
    func refusesABrokenRowByItsLine(text: String, cause: String) {
        #expect(#expect(throws: FormatError.self) { try read(text) }?.description.hasPrefix(cause) == true)
    }

    @Test func refusesATableThatShortRowsWouldBlowUp() {
        let text = (0..<3000).map { "c\($0)" }.joined(separator: ",") + String(repeating: "\nx,y", count: 3000)
        #expect(
            #expect(throws: FormatError.self) { try read(text) }?.description.contains("more than 4000000 cells")
                == true)
    }

    @Test(arguments: 1...4) func readsBackRandomTables(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<100 {
            let (delimiter, ending) = (random.pick([",", ";", "\t", "|"]), random.pick(["\n", "\r\n", "\r"]))
            let rows = (0...random.pick([0, 1, 9])).map { _ in
                (
                    name: "x" + random.text(from: ["é", ",", ";", "\t", "|", "\"", "\n", " ", "1"], upTo: 6),
                    count: Int.random(in: -9999...9999, using: &random)
                )
            }
            let lines = rows.map { "\"\($0.name.replacing("\"", with: "\"\""))\"\(delimiter)\($0.count)" }
            let text = (["name\(delimiter)count"] + lines).joined(separator: ending)
            #expect(try read(text) == .array(rows.map { ["name": .string($0.name), "count": .integer($0.count)] }))
        }
    }

    @Test(arguments: 1...4) func givesEveryRowTheSameKeysWhateverTheText(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let pieces = [
            "a", "b", "1", "000", ",", ",", ";", ".", "\"", "\n", "\n", "\r", " ", "-", "(", ")", "€", "=", "e",
        ]
        let tables = (0..<500).compactMap { _ in try? read(random.text(from: pieces, upTo: 30)).array }
        #expect(tables.count > 100)
        #expect(tables.allSatisfy { Set($0.map { $0.object?.keys }).count <= 1 })
    }
}
