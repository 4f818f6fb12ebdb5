// HTTP is a grammar of bytes. Swift's characters would read CR LF as one, and join a combining mark to a delimiter.

extension UInt8 {
    static let tab = UInt8(ascii: "\t")
    static let lineFeed = UInt8(ascii: "\n")
    static let carriageReturn = UInt8(ascii: "\r")
    static let space = UInt8(ascii: " ")
    static let comma = UInt8(ascii: ",")
    static let slash = UInt8(ascii: "/")
    static let semicolon = UInt8(ascii: ";")

    var isControl: Bool { self < 0x20 || self == 0x7F }
    var isBlank: Bool { self == .space || self == .tab }
    var isFieldText: Bool { !isControl || self == .tab }
    var isDigit: Bool { self >= 0x30 && self <= 0x39 }
    var lowercased: UInt8 { self >= 0x41 && self <= 0x5A ? self | 0x20 : self }

    var isTokenText: Bool {
        (lowercased >= 0x61 && lowercased <= 0x7A) || isDigit || self == UInt8(ascii: "-")
            || "_.!#$%&'*+^`|~".utf8.contains(self)
    }

    var hexValue: UInt8? {
        if isDigit { return self - 0x30 }
        return lowercased >= 0x61 && lowercased <= 0x66 ? lowercased - 0x61 + 10 : nil
    }
}

extension BidirectionalCollection<UInt8> {
    var isToken: Bool { !isEmpty && allSatisfy(\.isTokenText) }

    /// The bytes as UTF-8, with any that are not replaced.
    var text: String { String(decoding: self, as: UTF8.self) }

    var trimmed: SubSequence {
        var rest = drop(while: \.isBlank)
        while rest.last?.isBlank == true { rest = rest.dropLast() }
        return rest
    }

    /// What comes before the first `separator`, and what comes after it if there is one.
    func cut(at separator: UInt8) -> (before: SubSequence, after: SubSequence?) {
        guard let position = firstIndex(of: separator) else { return (self[...], nil) }
        return (self[..<position], self[index(after: position)...])
    }
}

extension [UInt8] {
    /// In one copy, where a string's own view goes byte by byte.
    mutating func append(text: String) {
        var text = text
        text.withUTF8 { self += $0 }
    }
}

extension String {
    func equalsIgnoringCase(_ other: String) -> Bool {
        guard utf8.count == other.utf8.count else { return false }
        var (one, other) = (self, other)
        return one.withUTF8 { one in other.withUTF8 { one.elementsEqual($0) { $0.lowercased == $1.lowercased } } }
    }
}
