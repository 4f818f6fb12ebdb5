/// A character encoding that iconv knows, and the one place where bytes from outside become text.
package struct TextEncoding: Sendable, Hashable {
    package static let utf8 = TextEncoding(name: "UTF-8")
    private static let windows1252 = TextEncoding(name: "WINDOWS-1252")

    /// The longer marks come first, since UTF-32's begins with UTF-16's.
    private static let byteOrderMarks: [(bytes: [UInt8], name: String)] = [
        ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xEF, 0xBB, 0xBF], "UTF-8"),
        ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
    ]

    /// Labels that in practice mean a superset, as they do in browsers, or that iconv spells differently.
    private static let aliases = [
        "UTF8": "UTF-8", "ASCII": "WINDOWS-1252", "US-ASCII": "WINDOWS-1252", "ISO-8859-1": "WINDOWS-1252",
        "LATIN1": "WINDOWS-1252", "LATIN-1": "WINDOWS-1252", "CP1252": "WINDOWS-1252", "ISO-8859-9": "WINDOWS-1254",
        "GB2312": "GB18030", "GBK": "GB18030", "SHIFT_JIS": "CP932", "SHIFT-JIS": "CP932", "EUC-KR": "CP949",
        "KS_C_5601-1987": "CP949", "MAC-ROMAN": "MACINTOSH", "MACROMAN": "MACINTOSH", "UTF-16": "UTF-16LE",
    ]

    private let name: String

    private init(name: String) { self.name = name }

    /// The encoding with a label such as `windows-1251`, or nil if there is none.
    package init?(label: String) {
        guard !label.isEmpty, label.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0)) })
        else { return nil }
        name = Self.aliases[label.uppercased()] ?? label.uppercased()
        guard Converter(from: name) != nil else { return nil }
    }

    /// Reads bytes as text without failing; what cannot be read becomes U+FFFD.
    ///
    /// The bytes outrank `declared`, which is often a server's default: first a byte order mark or the zeros of
    /// UTF-16, then valid UTF-8, which other text almost never is by chance. The last resort is Windows-1252.
    package static func decode(_ bytes: [UInt8], declared: TextEncoding? = nil) -> String {
        if let mark = byteOrderMarks.first(where: { bytes.starts(with: $0.bytes) }) {
            var rest = bytes[...]
            while rest.starts(with: mark.bytes) { rest.removeFirst(mark.bytes.count) }
            return mark.name == utf8.name ? mendingUTF8(rest) : TextEncoding(name: mark.name).convert(rest)
        }
        if let wide = unmarkedUTF16(bytes) { return wide.convert(bytes[...]) }
        if let declared, declared.name.hasPrefix("ISO-2022") { return declared.convert(bytes[...]) }
        if let text = String(validating: bytes, as: UTF8.self) { return text }
        if let declared, declared != utf8, !declared.name.hasPrefix("UTF-") || bytes.contains(0) {
            return declared.convert(bytes[...])
        }
        return mendingUTF8(bytes[...])
    }

    /// Even in other scripts, UTF-16 has a zero byte in every digit, separator and line break.
    private static func unmarkedUTF16(_ bytes: [UInt8]) -> TextEncoding? {
        let sample = bytes.prefix(1024)
        let zeros = sample.indices.filter { sample[$0] == 0 }
        let odd = zeros.count { !$0.isMultiple(of: 2) }
        let even = zeros.count - odd
        guard bytes.count.isMultiple(of: 2), max(odd, even) * 16 > sample.count, min(odd, even) * 4 < max(odd, even)
        else { return nil }
        return TextEncoding(name: odd > even ? "UTF-16LE" : "UTF-16BE")
    }

    /// Keeps what is valid UTF-8 and reads the stray bytes between as Windows-1252, as after a careless paste.
    /// Text with more strays than valid sequences is Windows-1252 throughout.
    private static func mendingUTF8(_ bytes: ArraySlice<UInt8>) -> String {
        if let text = String(validating: bytes, as: UTF8.self) { return text }
        let upperHalf = Array(windows1252.convert(ArraySlice(0x80...0xFF)).unicodeScalars)
        var text = ""
        var balance = 0
        var rest = bytes
        while let first = rest.first {
            let length = max(1, (~first).leadingZeroBitCount)
            if first < 0x80 {
                text.unicodeScalars.append(Unicode.Scalar(first))
                rest.removeFirst()
            } else if let character = String(validating: rest.prefix(length), as: UTF8.self) {
                text += character
                balance += 1
                rest.removeFirst(length)
            } else {
                text.unicodeScalars.append(upperHalf.dropFirst(Int(first - 0x80)).first ?? "\u{FFFD}")
                balance -= 1
                rest.removeFirst()
            }
        }
        return balance < 0 ? windows1252.convert(bytes) : text
    }

    private func convert(_ bytes: ArraySlice<UInt8>) -> String {
        let unit = name.hasPrefix("UTF-16") ? 2 : name.hasPrefix("UTF-32") ? 4 : 1
        return Converter(from: name)?.text(from: Array(bytes), unit: unit) ?? String(decoding: bytes, as: UTF8.self)
    }
}
