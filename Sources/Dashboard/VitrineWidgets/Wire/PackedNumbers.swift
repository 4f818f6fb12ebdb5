/// Whole numbers as text: each as its difference from the one before, in characters of five bits.
enum PackedNumbers {
    /// A browser's numbers must hold every difference exactly.
    static let largest = 2e14

    /// Nil if one is too large.
    static func text(of numbers: [Double?]) -> String? {
        var (bytes, last) = ([UInt8](), 0)
        for number in numbers {
            guard abs(number ?? 0) < largest else { return nil }
            let difference = number.map { Int($0) - last }
            last += difference ?? 0
            var code = difference.map { $0 < 0 ? -2 * $0 : 2 * $0 + 1 } ?? 0
            // The two runs of characters leave out the quote and the backslash, which JSON would escape.
            while code >= 32 {
                bytes.append(UInt8(ascii: "^") + UInt8(code % 32))
                code /= 32
            }
            bytes.append(UInt8(ascii: "0") + UInt8(code))
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Packs their differences, so that each of a run of equal steps takes one character.
    static func text(ofEvenlySpaced numbers: [Int]) -> String? {
        guard numbers.allSatisfy({ abs(Double($0)) < largest }) else { return nil }
        return text(of: zip(numbers, [0] + numbers).map { Double($0 - $1) })
    }
}
