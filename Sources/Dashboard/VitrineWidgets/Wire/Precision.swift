import Glibc
import VitrineJSON

/// How many digits of a series' figures matter: one more than is ever written, and enough to draw its shape.
struct Precision: Equatable {
    /// A double holds no greater power of ten exactly.
    private static let powers = Array(sequence(first: 1.0) { $0 * 10 }.prefix(23))
    /// More than a screen has pixels from top to bottom.
    private static let stepsOfSpread = 4000.0

    private let places: Int
    private let significant: Int

    init(for numbers: some Collection<Double>, decimals: Int?) {
        let step = ((numbers.max() ?? 0) - (numbers.min() ?? 0)) / Self.stepsOfSpread
        places = max((decimals ?? 2) + 1, -Self.magnitude(of: step))
        // A size such as 1,023.5 KiB has four digits before its decimals.
        significant = 5 + (decimals ?? 0)
    }

    /// `[decimals, text]`, or the plain figures in an object if they are too far apart for whole numbers to hold them.
    func pack(_ figures: [Double?]) -> JSON {
        let rounded = figures.map { $0.map(round) }
        let scale = rounded.compactMap { $0?.places }.max() ?? 0
        guard let power = Self.powers.dropFirst(scale).first,
            let text = PackedNumbers.text(of: rounded.map { $0.map { ($0.value * power).rounded() } })
        else { return ["plain": .array(rounded.map { JSON($0?.value) })] }
        return [.integer(scale), .string(text)]
    }

    /// Cuts digits off, and never ends a cut figure on 0 or 5. So rounding it again gives what rounding the true one does.
    private func round(_ number: Double) -> (value: Double, places: Int) {
        var places = max(places, significant - 1 - Self.magnitude(of: number))
        guard let power = Self.powers.dropFirst(places).first, abs(number) * power < PackedNumbers.largest else {
            return (number, number == number.rounded() ? 0 : Self.powers.count)
        }
        let size = abs(number)
        var digits = Int((size * power).rounded())
        if Double(digits) / power > size { digits -= 1 }
        if Double(digits) / power != size, digits.isMultiple(of: 5) { digits += 1 }
        let value = Double(digits) / power
        while places > 0, digits.isMultiple(of: 10) { (places, digits) = (places - 1, digits / 10) }
        return (number < 0 ? -value : value, places)
    }

    private static func magnitude(of number: Double) -> Int {
        number.isFinite && number != 0 ? Int(floor(log10(abs(number)))) : 0
    }
}
