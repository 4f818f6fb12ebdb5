import VitrineSupport

/// Grafana's colours, as Vitrine's.
enum Colors {
    private static let hues = [
        "green": [64, 176, 96], "yellow": [230, 184, 32], "orange": [245, 140, 48], "red": [232, 72, 84],
        "blue": [80, 136, 240], "purple": [168, 104, 224],
    ]
    /// How much white each shade has in it, or below zero how much black.
    private static let shades = ["super-light": 0.5, "light": 0.25, "semi-dark": -0.15, "dark": -0.3]
    private static let letters = ["Gr": "green", "Yl": "yellow", "Rd": "red", "Bl": "blue", "Pu": "purple"]

    /// A figure gets the theme's own shade, which can be read. Series keep theirs, which tell them apart.
    static func color(_ written: String?, ofSeries: Bool = false) -> String? {
        guard let name = written?.stripped.lowercased() else { return nil }
        if let (hue, parts) = hues.first(where: { name == $0.key || name.hasSuffix("-" + $0.key) }) {
            guard ofSeries, let white = shades[String(name.dropLast(hue.count + 1))] else { return hue }
            return hex(parts.map { $0 + Int(Double(white < 0 ? $0 : 255 - $0) * white) })
        }
        if ["gray", "grey"].contains(name) { return "gray" }
        guard let parts = parts(of: name) else {
            return ["text", "white", "black", "transparent"].contains(name) ? "text" : nil
        }
        return ofSeries ? hex(visible(parts)) : hue(of: parts)
    }

    /// Neither so pale nor so dark that it would vanish in one of the themes.
    private static func visible(_ parts: [Int]) -> [Int] {
        let lightness = (3 * parts[0] + 6 * parts[1] + parts[2]) / 10
        return parts.map {
            lightness > 195
                ? $0 * 195 / lightness : lightness < 75 ? $0 + (255 - $0) * (75 - lightness) / (255 - lightness) : $0
        }
    }

    /// The named colour that is nearest on the wheel.
    private static func hue(of parts: [Int]) -> String {
        let (most, least) = (parts.max() ?? 0, parts.min() ?? 0)
        guard most - least > 30, let strongest = parts.firstIndex(of: most) else {
            return least > 200 || most < 60 ? "text" : "gray"
        }
        let angle =
            (120 * strongest + 60 * (parts[(strongest + 1) % 3] - parts[(strongest + 2) % 3]) / (most - least) + 360)
            % 360
        let ends: KeyValuePairs = [
            15: "red", 36: "orange", 70: "yellow", 165: "green", 195: "cyan", 255: "blue", 300: "purple", 335: "pink",
        ]
        return ends.first { angle < $0.key }?.value ?? "red"
    }

    /// The colours along a scheme such as `continuous-GrYlRd` or `continuous-blues`.
    static func scheme(_ name: String) -> [String]? {
        let code = name.trimmingPrefix("continuous-")
        if hues[String(code.dropLast())] != nil { return [String(code.dropLast())] }
        let colors = stride(from: 0, to: code.count, by: 2).compactMap { letters[String(code.dropFirst($0).prefix(2))] }
        return colors.count * 2 == code.count && !colors.isEmpty ? colors : nil
    }

    /// Of `#rgb`, `#rrggbb` or `rgb(r, g, b)`, without any opacity.
    private static func parts(of color: String) -> [Int]? {
        var parts: [UInt8] = []
        if color.first == "#", case let digits = Array(color.dropFirst()), [3, 4, 6, 8].contains(digits.count) {
            parts = (0..<3).compactMap {
                UInt8(
                    String(digits.count < 6 ? [digits[$0], digits[$0]] : Array(digits[2 * $0...2 * $0 + 1])), radix: 16)
            }
        } else if color.hasPrefix("rgb") {
            parts = color.split { "(,)".contains($0) }.dropFirst().prefix(3).compactMap { UInt8($0.stripped) }
        }
        return parts.count == 3 ? parts.map(Int.init) : nil
    }

    private static func hex(_ parts: [Int]) -> String {
        "#" + parts.map { String(256 + $0, radix: 16).dropFirst() }.joined()
    }
}
