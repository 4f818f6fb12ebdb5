import Testing
import VitrineFormats
import VitrineJSON

struct DocumentTests {
    @Test(
        arguments: [
            (#" {"a": 1}"#, ["a": 1]), ("{\"a\":1}\r\n\r\n{\"a\":2}\r{\"a\":3}", [["a": 1], ["a": 2], ["a": 3]]),
            ("a,b\nx,1\n", [["a": "x", "b": 1]]), ("42\n", 42), ("21,5", 21.5), ("1.234", 1.234), ("007", "007"),
            ("[ok] done\n", "[ok] done"), ("Well, hello\nBye, then", "Well, hello\nBye, then"), ("", ""),
        ] as [(String, JSON)])
    func detectsTheFormatFromTheContent(text: String, value: JSON) throws {
        #expect(try Document(Array(text.utf8), contentType: "text/plain").value() == value)
    }

    @Test func prefersTheOptionThenTheTypeThenTheName() throws {
        let bytes = Array("[1]".utf8)
        #expect(try Document(bytes, name: "A.JSONL").value() == [[1]])
        #expect(try Document(bytes, contentType: "application/x+json; v=1", name: "a.jsonl").value() == [1])
        #expect(try Document(bytes, contentType: "application/json").value(FormatOptions(format: .text)) == "[1]")
    }

    @Test func readsAnArrayLabelledAsJSONLines() throws {
        #expect(try Document(Array("[\n1,\n2\n]".utf8), name: "a.jsonl").value() == [1, 2])
    }

    @Test func readsJSONInOtherEncodings() throws {
        let wide: [UInt8] = #"["é"]"#.utf16.flatMap { [UInt8($0), 0] }
        #expect(try Document(wide).value() == ["é"])
        #expect(try Document([0xFF, 0xFE] + wide).value() == ["é"])
        #expect(
            try Document([0x22, 0xC4, 0x22], contentType: #"application/json; charset="windows-1251""#).value() == "Д")
    }

    @Test(arguments: [
        ("<!DOCTYPE html><p>Sign in", "a.csv", "this is a web page"),
        ("PK\u{3}\u{4}", "a.xlsx", "save the table as CSV"),
        ("\u{1}\0\0\u{2}x", "", "binary data"), ("{\"a\": 1,}", "", "remove the comma"),
        ("1,234", "", "decimal-mark: comma"),
        ("{}\n{]", "a.json", "invalid JSON at line 2, column 2"),
    ])
    func saysWhyItCannotRead(text: String, name: String, cause: String) {
        let error = #expect(throws: FormatError.self) { try Document(Array(text.utf8), name: name).value() }
        #expect(error?.description.contains(cause) == true)
    }
}
