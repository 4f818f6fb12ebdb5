extension JSON {
    /// How many arrays and objects may lie inside one another.
    package static let depthLimit = 128

    /// Parses UTF-8 strictly as RFC 8259 describes it, to a depth of 128 levels.
    ///
    /// A repeated key takes its last value, and an escape that names half a surrogate pair becomes U+FFFD.
    /// - Throws: ``JSONSyntaxError``.
    public init(parsing bytes: [UInt8]) throws {
        var parser = JSONParser(bytes: bytes)
        self = try parser.document()
    }

    /// Parses text by the same rules as bytes.
    public init(parsing text: String) throws {
        try self.init(parsing: Array(text.utf8))
    }
}

struct JSONParser {
    let bytes: [UInt8]
    var offset = 0

    /// The byte at the cursor, or zero, which is valid nowhere, at the end.
    var current: UInt8 { offset < bytes.count ? bytes[offset] : 0 }

    mutating func document() throws(JSONSyntaxError) -> JSON {
        let value = try value(depth: 0)
        skipSpace()
        guard offset == bytes.count else { throw expected("nothing more after the value") }
        return value
    }

    private mutating func value(depth: Int) throws(JSONSyntaxError) -> JSON {
        skipSpace()
        switch current {
        case UInt8(ascii: "\""): return .string(try string())
        case UInt8(ascii: "{"): return try object(depth: depth + 1)
        case UInt8(ascii: "["): return try array(depth: depth + 1)
        case UInt8(ascii: "-"), UInt8(ascii: "0")...UInt8(ascii: "9"): return try number()
        case UInt8(ascii: "t") where skip(word: "true"): return .bool(true)
        case UInt8(ascii: "f") where skip(word: "false"): return .bool(false)
        case UInt8(ascii: "n") where skip(word: "null"): return .null
        case UInt8(ascii: "N") where bytes[offset...].starts(with: "NaN".utf8),
            UInt8(ascii: "I") where bytes[offset...].starts(with: "Inf".utf8):
            throw failure("JSON has no NaN or Infinity; write null")
        default: throw expected("a value")
        }
    }

    private mutating func array(depth: Int) throws(JSONSyntaxError) -> JSON {
        var elements: [JSON] = []
        var hasMore = try open(depth: depth, closedBy: "]")
        while hasMore {
            elements.append(try value(depth: depth))
            hasMore = try separator(before: "]")
        }
        return .array(elements)
    }

    private mutating func object(depth: Int) throws(JSONSyntaxError) -> JSON {
        var members = JSONObject()
        var hasMore = try open(depth: depth, closedBy: "}")
        while hasMore {
            guard current == UInt8(ascii: "\"") else { throw expected("a key in double quotes") }
            let key = try string()
            skipSpace()
            guard skip(":") else { throw expected("':' after the key") }
            members[key] = try value(depth: depth)
            hasMore = try separator(before: "}")
        }
        return .object(members)
    }

    /// Enters an array or object, and says whether anything is in it.
    private mutating func open(depth: Int, closedBy closer: Unicode.Scalar) throws(JSONSyntaxError) -> Bool {
        guard depth <= JSON.depthLimit else { throw failure("nested deeper than \(JSON.depthLimit) levels") }
        offset += 1
        skipSpace()
        return !skip(closer)
    }

    /// Moves past a comma or the closing bracket, and says whether more follows.
    private mutating func separator(before closer: Unicode.Scalar) throws(JSONSyntaxError) -> Bool {
        skipSpace()
        if skip(closer) { return false }
        guard skip(",") else { throw expected("',' or '\(closer)'") }
        skipSpace()
        guard current != UInt8(ascii: closer) else { throw failure("remove the comma before '\(closer)'") }
        return true
    }

    private mutating func number() throws(JSONSyntaxError) -> JSON {
        let start = offset
        let isNegative = skip("-")
        let firstDigit = offset
        try digits()
        if bytes[firstDigit] == UInt8(ascii: "0"), offset - firstDigit > 1 {
            throw failure("a number cannot start with 0; put it in quotes to keep it as text", at: start)
        }
        let wholeEnd = offset
        if skip(".") { try digits() }
        if skip("e") || skip("E") {
            _ = skip("+") || skip("-")
            try digits()
        }
        // Eighteen digits always fit, and spare the common case a string.
        if offset == wholeEnd, wholeEnd - firstDigit <= 18 {
            let magnitude = bytes[firstDigit..<wholeEnd].reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
            return .integer(isNegative ? -magnitude : magnitude)
        }
        let text = String(decoding: bytes[start..<offset], as: UTF8.self)
        if offset == wholeEnd, let whole = Int(text) { return .integer(whole) }
        guard let value = Double(text), value.isFinite else { throw failure("the number is too large", at: start) }
        return .number(value)
    }

    private mutating func digits() throws(JSONSyntaxError) {
        let start = offset
        while current >= UInt8(ascii: "0"), current <= UInt8(ascii: "9") { offset += 1 }
        guard offset > start else { throw expected("a digit") }
    }

    private mutating func skipSpace() {
        while current == 0x20 || current == 0x0A || current == 0x0D || current == 0x09 { offset += 1 }
    }

    mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard current == UInt8(ascii: character) else { return false }
        offset += 1
        return true
    }

    mutating func skip(word: String) -> Bool {
        guard bytes[offset...].starts(with: word.utf8) else { return false }
        offset += word.utf8.count
        return true
    }

    func failure(_ cause: String, at position: Int? = nil) -> JSONSyntaxError {
        JSONSyntaxError(cause, after: bytes.prefix(position ?? offset))
    }

    func expected(_ what: String) -> JSONSyntaxError {
        guard let found = String(decoding: bytes[offset...].prefix(4), as: UTF8.self).unicodeScalars.first else {
            return failure("expected \(what), but the text ends")
        }
        let code = String(found.value, radix: 16, uppercase: true)
        let name =
            switch found {
            case "'": "a single quote; JSON uses double quotes"
            case "/", "#": "'\(found)'; JSON has no comments"
            case "\u{FEFF}": "a byte order mark"
            case "!"..."~": "'\(found)'"
            default: "the character U+\(String(repeating: "0", count: max(0, 4 - code.count)))\(code)"
            }
        return failure("expected \(what), found \(name)")
    }
}
