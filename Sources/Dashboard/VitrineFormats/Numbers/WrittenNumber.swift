import VitrineJSON
import VitrineSupport

/// What separates a number's whole part from its fraction.
package enum DecimalMark: Sendable {
    case point, comma
}

/// A number as people write it, such as `1,234.5`, `1.234,5 €`, `(12)` or `7%`, read with each decimal mark.
///
/// What only looks like a number is not one: `007`, a long id, a phone number, an IP address.
struct WrittenNumber {
    /// A browser's numbers hold no more digits than this exactly.
    private static let digitLimit = 15

    /// What it is with one decimal mark.
    struct Value: Equatable {
        let number: Double
        /// The digits after the mark. Nil with an exponent.
        let decimals: UInt8?
        let isGrouped: Bool

        var json: JSON { decimals == 0 ? .integer(Int(number)) : .number(number) }
    }

    /// A currency or percent sign, or nothing.
    var unit = ""
    var isUnitFirst = false
    private var withPoint: Value?
    private var withComma: Value?

    init?(_ text: String) {
        guard text.utf8.count <= 64, text.utf8.contains(where: { $0.isDigit || !Unicode.ASCII.isASCII($0) }) else {
            return nil
        }
        var rest = Self.narrowed(text).unicodeScalars[...]
        var isNegative = rest.first == "(" && rest.last == ")"
        if isNegative { rest = rest.dropFirst().dropLast() }
        takeUnit(from: &rest)
        let sign = rest.first.flatMap { $0 == "+" || $0 == "-" || $0 == "−" ? $0 : nil }
        if sign != nil { rest.removeFirst() }
        if sign != nil, sign != "+" { isNegative = true }
        takeUnit(from: &rest)
        // Accounting exports put the minus last.
        if sign == nil, !isNegative, rest.last == "-" { (isNegative, rest) = (true, rest.dropLast()) }

        let bytes = rest.map { scalar -> UInt8 in
            switch scalar {
            case "\u{A0}", "\u{202F}", "\u{2009}", "'", "’": 0x20
            default: UInt8(clamping: scalar.value)
            }
        }
        let isPhoneNumber = sign == "+" && bytes.count > 8 && bytes.allSatisfy { $0.isDigit || $0 == 0x20 }
        guard !isPhoneNumber else { return nil }
        withPoint = Self.value(of: bytes[...], mark: ".", grouping: ",", isNegative: isNegative)
        withComma =
            bytes.allSatisfy(\.isDigit)
            ? withPoint : Self.value(of: bytes[...], mark: ",", grouping: ".", isNegative: isNegative)
        if withPoint == nil, withComma == nil { return nil }
    }

    /// The value if this is the decimal mark, or nil if it cannot be.
    subscript(mark: DecimalMark) -> Value? { mark == .point ? withPoint : withComma }

    /// Whether the value depends on the mark, as that of `1,234` does.
    var isAmbiguous: Bool { withPoint != nil && withComma != nil && withPoint?.number != withComma?.number }

    func doubt(about text: String) -> String {
        "\(Suggestion.quoted(text)) could be \(withPoint?.json ?? .null) or \(withComma?.json ?? .null); "
            + "set \"decimal-mark: point\" for the first or \"decimal-mark: comma\" for the second"
    }

    /// The text with ASCII in place of the full-width forms that East Asian keyboards type.
    private static func narrowed(_ text: String) -> String {
        guard text.unicodeScalars.contains(where: { $0.value > 0xFF00 }) else { return text }
        let scalars = text.unicodeScalars.map {
            (0xFF01...0xFF5E).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xFEE0)) : $0
        }
        return String(String.UnicodeScalarView(scalars))
    }

    private mutating func takeUnit(from rest: inout Substring.UnicodeScalarView) {
        guard unit.isEmpty else { return }
        if let first = rest.first, first.isCurrencySign {
            (unit, isUnitFirst) = (String(first), true)
            rest = rest.dropFirst().drop { $0.properties.isWhitespace }
        } else if let last = rest.last, last == "%" || last.isCurrencySign {
            unit = String(last)
            rest.removeLast()
            while rest.last?.properties.isWhitespace == true { rest.removeLast() }
        }
    }

    private static func value(
        of bytes: ArraySlice<UInt8>, mark: Unicode.Scalar, grouping: Unicode.Scalar, isNegative: Bool
    ) -> Value? {
        let mantissa = bytes.prefix { $0 != UInt8(ascii: "e") && $0 != UInt8(ascii: "E") }
        let exponent = bytes[mantissa.endIndex...]
        let whole = mantissa.prefix { $0 != UInt8(ascii: mark) }
        let fraction = mantissa[whole.endIndex...].dropFirst()
        let hasMark = whole.count < mantissa.count
        guard fraction.allSatisfy(\.isDigit), hasMark ? !fraction.isEmpty : !whole.isEmpty,
            let digits = digits(of: whole, grouping: UInt8(ascii: grouping)),
            digits.count == 1 || digits.first != UInt8(ascii: "0")
        else { return nil }

        let (sign, isGrouped) = (isNegative ? "-" : "", digits.count < whole.count)
        if hasMark || !exponent.isEmpty {
            let number = Double(sign + String(decoding: digits + ".".utf8 + fraction + exponent, as: UTF8.self))
            let decimals = exponent.isEmpty ? UInt8(fraction.count) : nil
            return number.flatMap { $0.isFinite ? Value(number: $0, decimals: decimals, isGrouped: isGrouped) : nil }
        }
        guard digits.count <= digitLimit, !isIPAddress(whole) else { return nil }
        return Int(sign + String(decoding: digits, as: UTF8.self)).map {
            Value(number: Double($0), decimals: 0, isGrouped: isGrouped)
        }
    }

    /// The digits of a whole part, if its separators stand between thousands or, as in India, lakhs.
    private static func digits(of whole: ArraySlice<UInt8>, grouping: UInt8) -> [UInt8]? {
        guard let separator = whole.first(where: { !$0.isDigit }) else { return Array(whole) }
        guard separator == grouping || separator == 0x20, whole.allSatisfy({ $0.isDigit || $0 == separator }) else {
            return nil
        }
        let sizes = whole.split(separator: separator, omittingEmptySubsequences: false).map { $0.count }
        let middle = sizes.dropFirst().dropLast()
        guard (1...3).contains(sizes[0]), sizes.last == 3,
            middle.allSatisfy({ $0 == 3 }) || middle.allSatisfy({ $0 == 2 }) && separator == UInt8(ascii: ",")
        else { return nil }
        return whole.filter { $0 != separator }
    }

    private static func isIPAddress(_ bytes: ArraySlice<UInt8>) -> Bool {
        guard bytes.count >= 7 else { return false }
        let parts = bytes.split(separator: UInt8(ascii: "."))
        return parts.count == 4
            && parts.allSatisfy { $0.first != UInt8(ascii: "0") && UInt8(String(decoding: $0, as: UTF8.self)) != nil }
    }
}

extension Unicode.Scalar {
    fileprivate var isCurrencySign: Bool { isASCII ? self == "$" : properties.generalCategory == .currencySymbol }
}
