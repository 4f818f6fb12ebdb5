extension JSONParser {
    /// Reads the string whose opening quote is at the cursor.
    mutating func string() throws(JSONSyntaxError) -> String {
        let start = offset
        offset += 1
        var text = try plainRun(inStringAt: start)
        while !skip("\"") {
            guard offset < bytes.count else { throw failure("this text has no closing quote", at: start) }
            guard skip("\\") else {
                throw failure(#"a line break or control character inside text must be escaped, as in \n"#)
            }
            text.unicodeScalars.append(try escape())
            text += try plainRun(inStringAt: start)
        }
        return text
    }

    private mutating func plainRun(inStringAt quote: Int) throws(JSONSyntaxError) -> String {
        let start = offset
        while current >= 0x20, current != UInt8(ascii: "\""), current != UInt8(ascii: "\\") { offset += 1 }
        guard let run = String(validating: bytes[start..<offset], as: UTF8.self) else {
            throw failure("this text is not valid UTF-8", at: quote)
        }
        return run
    }

    private mutating func escape() throws(JSONSyntaxError) -> Unicode.Scalar {
        let letter = Unicode.Scalar(current)
        offset += 1
        switch letter {
        case "\"", "\\", "/": return letter
        case "b": return "\u{8}"
        case "f": return "\u{C}"
        case "n": return "\n"
        case "r": return "\r"
        case "t": return "\t"
        case "u": return try codePoint()
        default: throw failure(#"unknown escape; write a backslash as \\"#, at: offset - 2)
        }
    }

    /// Browsers write half a pair when text is cut inside an emoji, which is no reason to lose the rest.
    private mutating func codePoint() throws(JSONSyntaxError) -> Unicode.Scalar {
        var value = try codeUnit()
        let afterFirst = offset
        if (0xD800..<0xDC00).contains(value), skip(word: #"\u"#) {
            let trail = try codeUnit()
            if (0xDC00..<0xE000).contains(trail) {
                value = 0x10000 + (value - 0xD800) << 10 + (trail - 0xDC00)
            } else {
                offset = afterFirst
            }
        }
        return Unicode.Scalar(value) ?? "\u{FFFD}"
    }

    private mutating func codeUnit() throws(JSONSyntaxError) -> Int {
        var value = 0
        for _ in 0..<4 {
            guard let digit = Character(Unicode.Scalar(current)).hexDigitValue else {
                throw expected(#"four hexadecimal digits after \u"#)
            }
            value = value << 4 | digit
            offset += 1
        }
        return value
    }
}
