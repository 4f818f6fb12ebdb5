import CVitrineXML
import VitrineSupport

/// Makes plain text of the HTML in titles.
enum HTMLText {
    private static let breakingTags: Set = ["br", "p", "div", "li", "h1", "h2", "h3", "h4"]

    /// Whether text has a closing tag or a character reference. `Vec<T>` and `a < b` are not HTML.
    static func isEvident(in text: String) -> Bool {
        let bytes = ArraySlice(text.utf8)
        return bytes.indices.contains { index in
            switch bytes[index] {
            case UInt8(ascii: "<"): ["</", "<br", "<img "].contains { bytes[index...].starts(with: $0.utf8) }
            case UInt8(ascii: "&"): reference(at: bytes[index...]) != nil
            default: false
            }
        }
    }

    /// The text without its tags, and with its character references replaced.
    static func plain(_ html: String) -> String {
        var rest = ArraySlice(html.utf8)
        var text: [UInt8] = []
        var isInCode = false
        while let byte = rest.first {
            if let tag = takeTag(from: &rest) {
                if tag.name == "script" || tag.name == "style" { isInCode = !tag.isClosing }
                if breakingTags.contains(tag.name) { text.append(0x0A) }
            } else if isInCode {
                rest.removeFirst()
            } else if byte == UInt8(ascii: "&") {
                text += String(takeReference(from: &rest)).utf8
            } else {
                text.append(rest.removeFirst())
            }
        }
        return String(decoding: text, as: UTF8.self)
    }

    /// The text with a single space for each line break or control character and the indentation around it.
    static func oneLine(_ text: String) -> String {
        text.unicodeScalars.split { $0.properties.generalCategory == .control }
            .map { String($0).stripped }.filter { !$0.isEmpty }.joined(separator: " ")
    }

    /// Takes the reference that starts with the ampersand at the front, or just the ampersand if none does.
    static func takeReference(from rest: inout ArraySlice<UInt8>) -> Unicode.Scalar {
        let (character, length) = reference(at: rest) ?? ("&", 1)
        rest = rest.dropFirst(length)
        return character
    }

    private static func reference(at bytes: ArraySlice<UInt8>) -> (character: Unicode.Scalar, length: Int)? {
        guard let end = bytes.prefix(12).firstIndex(of: UInt8(ascii: ";")) else { return nil }
        let name = String(decoding: bytes[..<end].dropFirst(), as: UTF8.self)
        let code =
            if name.lowercased().hasPrefix("#x") { UInt32(name.dropFirst(2), radix: 16) } else if name.hasPrefix("#") {
                UInt32(name.dropFirst())
            } else { htmlEntityLookup(name)?.pointee.value }
        guard let code else { return nil }
        // Browsers read these control codes as Windows-1252, which is what their authors meant.
        let character =
            (0x80..<0xA0).contains(code)
            ? TextEncoding.decode([UInt8(code)]).unicodeScalars.first : Unicode.Scalar(code)
        return (character ?? "\u{FFFD}", end - bytes.startIndex + 1)
    }

    /// Takes a tag of HTML's own from the front. Anything else in angle brackets is text.
    private static func takeTag(from rest: inout ArraySlice<UInt8>) -> (name: String, isClosing: Bool)? {
        guard rest.first == UInt8(ascii: "<") else { return nil }
        let inside = rest.dropFirst().prefix { $0 != UInt8(ascii: ">") && $0 != UInt8(ascii: "<") }
        let letters = inside.trimmingPrefix("/".utf8).prefix { $0 > 0x20 && $0 != UInt8(ascii: "/") }
        let name = String(decoding: letters, as: UTF8.self).lowercased()
        guard rest[inside.endIndex...].first == UInt8(ascii: ">"),
            htmlTagLookup(name) != nil || ["mark", "time", "wbr"].contains(name)
        else { return nil }
        rest = rest[(inside.endIndex + 1)...]
        return (name, inside.first == UInt8(ascii: "/"))
    }
}
