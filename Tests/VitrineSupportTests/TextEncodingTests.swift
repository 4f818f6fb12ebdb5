import Testing
import VitrineSupport

struct TextEncodingTests {
    @Test(arguments: ["", "\u{FEFF}"]) func readsUnicodeWithOrWithoutAMark(mark: String) {
        let text = "Город;1\r\n😀;2"
        let units = (mark + text).utf16.map { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
        #expect(TextEncoding.decode(Array((mark + text).utf8)) == text)
        #expect(TextEncoding.decode(units.flatMap { $0 }) == text)
        #expect(TextEncoding.decode(units.flatMap { $0.reversed() }) == text)
    }

    @Test func fallsBackToWindows1252() {
        #expect(TextEncoding.decode([0x80, 0x20, 0xE9, 0x81, 0x21]) == "€ é\u{FFFD}!")
    }

    @Test func keepsUTF8AroundAStrayByte() {
        #expect(TextEncoding.decode("Köln".utf8 + [0x92] + "s Bär".utf8) == "Köln’s Bär")
    }

    @Test func followsADeclarationUnlessTheBytesAreUTF8() {
        #expect(TextEncoding.decode([0xC4, 0xE0], declared: TextEncoding(label: "windows-1251")) == "Да")
        #expect(TextEncoding.decode(Array("é".utf8), declared: TextEncoding(label: "iso-8859-1")) == "é")
    }

    @Test func convertsMoreThanOneChunk() {
        #expect(TextEncoding.decode(Array(repeating: 0x80, count: 20_000)) == String(repeating: "€", count: 20_000))
    }

    @Test(arguments: ["", "klingon", "UTF-8//IGNORE"]) func knowsNoSuchLabel(label: String) {
        #expect(TextEncoding(label: label) == nil)
    }
}
