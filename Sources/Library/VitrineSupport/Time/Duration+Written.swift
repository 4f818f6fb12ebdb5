extension Duration {
    package static let longestWritten = Duration.seconds(36_500 * 86_400)

    private static let units: KeyValuePairs<String, Int> = [
        "w": 604_800_000, "d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1,
    ]

    /// Reads text such as `90s`, `1.5h` or `1h30m`, to the millisecond and up to a hundred years.
    package init?(written text: String) {
        var rest = Substring(text.stripped)
        var milliseconds = 0.0
        repeat {
            let digits = rest.prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
            let name = rest[digits.endIndex...].drop { $0 == " " }.prefix(while: \.isLetter)
            guard let amount = Double(digits), let unit = Self.units.first(where: { $0.key == name }) else {
                return nil
            }
            milliseconds += amount * Double(unit.value)
            rest = rest[name.endIndex...].drop { $0 == " " }
        } while !rest.isEmpty
        guard let whole = Int(exactly: milliseconds.rounded()), .milliseconds(whole) <= Self.longestWritten else {
            return nil
        }
        self = .milliseconds(whole)
    }

    /// The duration as a configuration would spell it, such as `1h30m`.
    package var written: String {
        var rest = Int(exactly: (self / .milliseconds(1)).rounded()) ?? 0
        var text = ""
        for (name, length) in Self.units.dropFirst() where rest >= length {
            text += "\(rest / length)\(name)"
            rest %= length
        }
        return text.isEmpty ? "0s" : text
    }
}
