/// Writes bytes as `%XX`, and reads them back.
public enum PercentCoding {
    /// One byte of decoded text.
    package struct Unit {
        package let byte: UInt8
        /// Where its spelling starts among the encoded bytes.
        package let offset: Int
        /// Whether it is a percent sign that two hexadecimal digits do not follow.
        package let isStray: Bool
    }

    /// Text made safe as one query value or path segment: all but letters, digits, `-._~` and `extras` is encoded.
    public static func encode(_ text: String, keeping extras: String = "") -> String {
        let isKept = { (byte: UInt8) in
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9", "-", ".", "_", "~": true
            default: byte < 0x80 && extras.utf8.contains(byte)
            }
        }
        return text.utf8.allSatisfy(isKept) ? text : encode(text.utf8, keeping: isKept)
    }

    package static func encode(_ bytes: some Sequence<UInt8>, keeping isKept: (UInt8) -> Bool) -> String {
        bytes.reduce(into: "") { text, byte in
            if isKept(byte) {
                text.unicodeScalars.append(Unicode.Scalar(byte))
            } else {
                text += (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
            }
        }
    }

    package static func text(decoding encoded: ArraySlice<UInt8>, inQuery: Bool = false) -> String {
        String(
            decoding: hasCoding(encoded) ? decode(encoded, inQuery: inQuery).map(\.byte)[...] : encoded, as: UTF8.self)
    }

    /// Whether decoding could change anything.
    package static func hasCoding(_ bytes: ArraySlice<UInt8>) -> Bool {
        bytes.contains { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }
    }

    /// In a query, a plus stands for a space. A stray percent sign stays as it is.
    package static func decode(_ encoded: ArraySlice<UInt8>, inQuery: Bool = false) -> [Unit] {
        var (units, rest) = ([Unit](), encoded)
        units.reserveCapacity(encoded.count)
        while let byte = rest.popFirst() {
            let (offset, isPercent) = (rest.startIndex - 1, byte == UInt8(ascii: "%"))
            let digits = isPercent ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
            if digits.count == 2 {
                units.append(Unit(byte: UInt8(digits[0] << 4 | digits[1]), offset: offset, isStray: false))
                rest.removeFirst(2)
            } else {
                let isSpace = inQuery && byte == UInt8(ascii: "+")
                units.append(Unit(byte: isSpace ? UInt8(ascii: " ") : byte, offset: offset, isStray: isPercent))
            }
        }
        return units
    }
}
