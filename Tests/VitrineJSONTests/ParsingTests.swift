import Testing
import VitrineJSON

struct ParsingTests {
    @Test func keepsKeysInOrder() throws {
        #expect(try JSON(parsing: #" {"z": 1, "a": [true, null], "z": 2.5} "#).text == #"{"z":2.5,"a":[true,null]}"#)
    }

    @Test func keepsLargeIntegersExact() throws {
        #expect(try JSON(parsing: "[9223372036854775807,-9223372036854775808]") == [.integer(.max), .integer(.min)])
        #expect(try JSON(parsing: "9223372036854775808").int == nil)
    }

    @Test func readsEscapesAndMendsHalfPairs() throws {
        #expect(try JSON(parsing: #""\u00e9\n\/\ud83d\ude00\ud83d\u0041\udc00""#) == "é\n/😀\u{FFFD}A\u{FFFD}")
    }

    @Test(arguments: [
        ("", "line 1, column 1: expected a value, but the text ends"),
        ("{\n \"é\": [1,]}", "line 2, column 10: remove the comma before ']'"),
        (
            "{'a': 1}",
            "line 1, column 2: expected a key in double quotes, found a single quote; JSON uses double quotes"
        ),
        ("[1 2]", "line 1, column 4: expected ',' or ']', found '2'"),
        ("[1e999]", "line 1, column 2: the number is too large"),
        ("007", "line 1, column 1: a number cannot start with 0; put it in quotes to keep it as text"),
        ("1.", "line 1, column 3: expected a digit, but the text ends"),
        ("[\"a", "line 1, column 2: this text has no closing quote"),
        ("NaN", "line 1, column 1: JSON has no NaN or Infinity; write null"),
        ("1\u{0}", "line 1, column 2: expected nothing more after the value, found the character U+0000"),
        (#""C:\data""#, #"line 1, column 4: unknown escape; write a backslash as \\"#),
    ])
    func saysWhereAndWhyTextIsWrong(text: String, message: String) {
        let error = #expect(throws: JSONSyntaxError.self) { try JSON(parsing: text) }
        #expect(error?.description == "invalid JSON at \(message)")
    }

    @Test(arguments: [[0xFF], [0xC0, 0x80], [0xED, 0xA0, 0x80], [0xE2, 0x82]] as [[UInt8]])
    func refusesInvalidUTF8(bytes: [UInt8]) {
        let error = #expect(throws: JSONSyntaxError.self) { try JSON(parsing: [0x22] + bytes + [0x22]) }
        #expect(error?.cause == "this text is not valid UTF-8")
    }

    @Test func stopsAt128Levels() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        #expect(try JSON(parsing: nested(128)).text == nested(128))
        let error = #expect(throws: JSONSyntaxError.self) { try JSON(parsing: nested(100_000)) }
        #expect(error?.column == 129)
    }
}
