import VitrineSupport

/// Text that has a size without being a number of one unit: `1h 30m`, `1.5 GiB`, `9:05 AM`, `Mar 2026`, `le="0.5"`.
package enum Quantity {
    private static let seconds: [Substring: Double] = table([
        "ns": 1e-9, "us µs": 1e-6, "ms": 1e-3, "s sec secs second seconds": 1, "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600, "d day days": 86_400, "w week weeks": 604_800, "mo month months": 2_629_800,
        "y year years": 31_557_600,
    ])

    /// The way of reading that suits most of a column's cells, if one does.
    static func reader(for column: Column) -> ((String) -> Double?)? {
        if holdsBuckets(column) { return bound }
        let sample = column.cells.lazy.compactMap(\.text).prefix(200)
        // Bare numbers in a column of text are versions or codes, whose natural order is the right one.
        let telling = sample.filter { $0.first == "-" || $0.plainNumber == nil }
        guard telling.contains(where: { _ in true }) else { return nil }
        return [duration, size, clock, period, amount].first { read in
            sample.count { read($0) != nil } * 2 > sample.count { _ in true } && telling.contains { read($0) != nil }
        }
    }

    /// Whether it has the bounds of a histogram.
    package static func holdsBuckets(_ column: Column) -> Bool {
        column.cells.contains { $0.text.map { $0.marksInfinity || $0.contains("+Inf") } == true }
    }

    /// Whether it has months or quarters, with their years.
    package static func holdsPeriods(_ column: Column) -> Bool {
        let texts = column.cells.lazy.compactMap(\.text)
        return column.kind == .text && !texts.isEmpty && texts.allSatisfy { period($0) ?? 0 > 12 }
    }

    private static func table(_ rows: [String: Double]) -> [Substring: Double] {
        Dictionary(uniqueKeysWithValues: rows.flatMap { names, size in names.split(separator: " ").map { ($0, size) } })
    }

    /// Each number with the word after it. Nil if the text starts with something else.
    private static func terms(of text: String) -> [(number: Double, unit: Substring)]? {
        var (rest, terms) = (text.prefix(64), [(number: Double, unit: Substring)]())
        while !rest.isEmpty {
            let digits = rest.prefix { $0.isNumber || $0 == "." || $0 == "," }
            guard let number = amount(String(digits)) else { return nil }
            rest = rest.dropFirst(digits.count).drop(while: \.isWhitespace)
            let unit = rest.prefix(while: \.isLetter)
            terms.append((number, unit))
            rest = rest.dropFirst(unit.count).drop { $0.isWhitespace || $0 == "," }
        }
        return terms
    }

    private static func duration(_ text: String) -> Double? {
        let terms = terms(of: text.hasSuffix(" ago") ? String(text.dropLast(4)) : text) ?? []
        let lengths = terms.compactMap { term in seconds[term.unit].map { $0 * term.number } }
        return lengths.isEmpty || lengths.count < terms.count ? nil : lengths.reduce(0, +)
    }

    private static func size(_ text: String) -> Double? {
        guard let (number, unit) = terms(of: text)?.only else { return nil }
        let name = unit.lowercased()
        if ["", "b", "byte", "bytes"].contains(name) { return number }
        guard let power = Array("kmgtp").firstIndex(where: { $0 == name.first }),
            ["", "b", "i", "ib"].contains(name.dropFirst())
        else { return nil }
        return (0...power).reduce(number) { size, _ in size * (name.contains("i") ? 1024 : 1000) }
    }

    private static func clock(_ text: String) -> Double? {
        text.contains(":") ? DateText.milliseconds(parsing: "1970-01-01 " + text).map(Double.init) : nil
    }

    /// In months since the year 0.
    private static func period(_ text: String) -> Double? {
        guard text.utf8.count <= 24 else { return nil }
        var parts = text.lowercased().split { " -/.'".contains($0) }
        let year = parts.firstIndex { $0.count == 4 && Int($0).map((1900...2200).contains) == true }
            .flatMap { Int(parts.remove(at: $0)) }
        guard let part = parts.only else { return nil }
        let quarter = part.first == "q" ? UInt8(part.dropFirst()).map { Int($0) * 3 - 2 } : nil
        guard let month = DateWords.month(String(part)) ?? quarter ?? (year == nil ? nil : Int(part)),
            (1...12).contains(month)
        else {
            return nil
        }
        return Double((year ?? 0) * 12 + month)
    }

    private static func amount(_ text: String) -> Double? {
        WrittenNumber(amount: text).flatMap { ($0[.point] ?? $0[.comma])?.number } ?? text.plainNumber
    }

    private static func bound(_ text: String) -> Double? {
        if text.lowercased().contains("inf") {
            return text.contains("-") && !text.contains("+") ? -.infinity : .infinity
        }
        let label = text.firstRange(of: "le=").map { text[$0.upperBound...] } ?? text[...]
        return amount(text) ?? label.split { !"0123456789.e+-".contains($0) }.lazy.compactMap { Double($0) }.first
    }
}
