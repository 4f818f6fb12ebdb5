import Glibc
import VitrineSupport

extension Dataset {
    /// The rows in the order of a column. What does not fit, blanks and totals go last in either direction.
    package func order(by column: Column, descending: Bool = false, of rows: [Int]? = nil) -> [Int] {
        let rows = rows ?? Array(self.rows)
        let measure = column.kind == .text ? Quantity.reader(for: column) : nil
        var (measured, worded, blank) = ([(Double, Int)](), [([UInt8], Int)](), [Int]())
        for row in rows where !totals.contains(row) {
            if case .boolean(let truth) = column[row] {
                measured.append((truth ? 1 : 0, row))
            } else if let number = column[row].position ?? column[row].text.flatMap({ measure?($0) }) {
                measured.append((number, row))
            } else if let text = column[row].text {
                worded.append((Self.naturalKey(for: text), row))
            } else {
                blank.append(row)
            }
        }
        measured.sort { descending ? $1.0 < $0.0 : $0.0 < $1.0 }
        worded.sort { descending ? $1.0.lexicographicallyPrecedes($0.0) : $0.0.lexicographicallyPrecedes($1.0) }
        return measured.map(\.1) + worded.map(\.1) + blank + rows.filter(totals.contains)
    }

    private static let plainLetters = Dictionary(
        uniqueKeysWithValues: zip(
            "àáâãäåāăąçćčďđèéêëēėęěğìíîïīįıłľñńňòóôõöøőřśšşșßťţțùúûüūůűýÿźżž".unicodeScalars,
            "aaaaaaaaacccddeeeeeeeegiiiiiiillnnnooooooorssssstttuuuuuuuyyzzz".utf8))

    /// Bytes that compare as people sort: without case or accents, and digits by their value, as in `10.0.0.2`.
    private static func naturalKey(for text: String) -> [UInt8] {
        var address = [UInt8](repeating: 0, count: 16)
        if text.utf8.contains(UInt8(ascii: ":")), inet_pton(AF_INET6, text, &address) == 1 {
            return [UInt8(ascii: "9")] + address
        }
        var (key, digits) = ([UInt8](), [UInt8]())
        func endNumber() {
            guard !digits.isEmpty else { return }
            let value = digits.drop { $0 == UInt8(ascii: "0") }
            key += [UInt8(ascii: "0"), UInt8(clamping: value.count)] + value
            digits = []
        }
        for scalar in text.cut().lowercased().unicodeScalars {
            if scalar.isASCII, UInt8(ascii: scalar).isDigit {
                digits.append(UInt8(ascii: scalar))
                continue
            }
            endNumber()
            if let plain = scalar.isASCII ? UInt8(ascii: scalar) : plainLetters[scalar] {
                key.append(plain)
            } else {
                key += scalar.utf8
            }
        }
        endNumber()
        return key
    }
}
