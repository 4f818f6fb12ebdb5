extension JSON: CustomStringConvertible {
    /// The value as compact UTF-8, on one line. A number that is not finite is written as `null`.
    public var bytes: [UInt8] {
        var output: [UInt8] = []
        write(to: &output)
        return output
    }

    /// The value as compact text, on one line.
    package var text: String { String(decoding: bytes, as: UTF8.self) }

    /// The value as indented text, for people to read.
    package var prettyText: String {
        var output: [UInt8] = []
        write(to: &output, level: 0)
        return String(decoding: output, as: UTF8.self)
    }

    /// The same as ``text``.
    public var description: String { text }

    /// Appends ``bytes`` to a buffer.
    package func write(to output: inout [UInt8]) {
        write(to: &output, level: nil)
    }

    /// `level` is the depth of indentation, or nil for the compact form.
    private func write(to output: inout [UInt8], level: Int?) {
        switch self {
        case .null: output += "null".utf8
        case .bool(let value): output += String(value).utf8
        case .integer(let value): output += String(value).utf8
        case .number(let value): output += Self.spelling(of: value).utf8
        case .string(let value): output.append(quoting: value)
        case .array(let elements):
            output.append(elements, between: ("[", "]"), level: level) { element, output, level in
                element.write(to: &output, level: level)
            }
        case .object(let members):
            output.append(members, between: ("{", "}"), level: level) { member, output, level in
                output.append(quoting: member.key)
                output.append(UInt8(ascii: ":"))
                if level != nil { output.append(UInt8(ascii: " ")) }
                member.value.write(to: &output, level: level)
            }
        }
    }

    private static func spelling(of number: Double) -> String {
        guard number.isFinite else { return "null" }
        return Int(exactly: number).map { String($0) } ?? number.description
    }
}

extension [UInt8] {
    fileprivate mutating func append<Items: Collection>(
        _ items: Items, between brackets: (open: Unicode.Scalar, close: Unicode.Scalar), level: Int?,
        writing write: (Items.Element, inout [UInt8], Int?) -> Void
    ) {
        let inner = level.map { $0 + 1 }
        append(UInt8(ascii: brackets.open))
        for (position, item) in items.enumerated() {
            if position > 0 { append(UInt8(ascii: ",")) }
            startLine(level: inner)
            write(item, &self, inner)
        }
        if !items.isEmpty { startLine(level: level) }
        append(UInt8(ascii: brackets.close))
    }

    private mutating func startLine(level: Int?) {
        guard let level else { return }
        append(UInt8(ascii: "\n"))
        append(contentsOf: repeatElement(UInt8(ascii: " "), count: 2 * level))
    }

    fileprivate mutating func append(quoting text: String) {
        append(UInt8(ascii: "\""))
        var text = text
        text.withUTF8 { bytes in
            if bytes.allSatisfy({ $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }) {
                append(contentsOf: bytes)
            } else {
                for byte in bytes { append(escaping: byte) }
            }
        }
        append(UInt8(ascii: "\""))
    }

    private mutating func append(escaping byte: UInt8) {
        switch byte {
        case UInt8(ascii: "\""): self += #"\""#.utf8
        case UInt8(ascii: "\\"): self += #"\\"#.utf8
        case UInt8(ascii: "\n"): self += #"\n"#.utf8
        case UInt8(ascii: "\r"): self += #"\r"#.utf8
        case UInt8(ascii: "\t"): self += #"\t"#.utf8
        case ..<0x20: self += (#"\u00"# + (byte < 0x10 ? "0" : "") + String(byte, radix: 16)).utf8
        default: append(byte)
        }
    }
}
