import Glibc
import VitrineConfig
import VitrineSupport

/// A colour of sRGB, in whole steps of 0 to 255, so that what is measured here is what a browser draws.
struct Color: Equatable, ExpressibleByIntegerLiteral {
    private let parts: [Int]

    init(integerLiteral hex: Int) { parts = [hex >> 16, hex >> 8 & 255, hex & 255] }

    private init(parts: [Int]) { self.parts = parts }

    var hex: String { "#" + parts.map { String($0 + 256, radix: 16).dropFirst() }.joined() }

    /// In degrees from red. Nil for a colour that is nearly grey.
    var hue: Double? {
        let (red, green, blue) = (Double(parts[0]), Double(parts[1]), Double(parts[2]))
        guard max(red, green, blue) - min(red, green, blue) >= 40 else { return nil }
        let angle = atan2(3.0.squareRoot() * (green - blue), 2 * red - green - blue) * 180 / .pi
        return angle < 0 ? angle + 360 : angle
    }

    /// `share` is from 0 for this colour to 1 for the other.
    func mixed(with other: Color, _ share: Double) -> Color {
        Color(parts: zip(parts, other.parts).map { $0 + Int((Double($1 - $0) * share).rounded()) })
    }

    /// The nearest shade that has that contrast with each of `backgrounds`, which are all light or all dark.
    func readable(on backgrounds: [Color], ratio: Double) -> Color {
        let extreme: Color = backgrounds.allSatisfy { $0.luminance < 0.18 } ? 0xFFFFFF : 0x000000
        return (0...100).lazy.map { mixed(with: extreme, Double($0) / 100) }
            .first { shade in backgrounds.allSatisfy { shade.contrast(with: $0) >= ratio } } ?? extreme
    }

    /// As WCAG 2 defines it, from 1 to 21.
    func contrast(with other: Color) -> Double {
        (max(luminance, other.luminance) + 0.05) / (min(luminance, other.luminance) + 0.05)
    }

    private var luminance: Double {
        let linear = parts.map { Double($0) / 255 }.map { $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4) }
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    }
}

extension ConfigValue where Value == Color {
    static var hexColor: Self {
        parsed(placeholder: 0, expecting: "a color of three or six hexadecimal digits, such as \"#e2007a\"") { text in
            let digits = text.stripped.trimmingPrefix("#")
            guard [3, 6].contains(digits.count), digits.allSatisfy(\.isHexDigit) else { return nil }
            return Int(digits.count == 3 ? String(digits.flatMap { [$0, $0] }) : String(digits), radix: 16)
                .map(Color.init)
        }
    }
}
