import VitrineSupport

extension Dataset {
    /// With the rows that only sum up others known as such.
    package init(findingTotalsIn columns: [Column]) {
        self.init(columns, totals: TotalFinder(columns).rows)
    }
}

/// A company may be called Total, so a row's label needs the figures or the row's shape to bear it out.
private struct TotalFinder {
    private static let words = Set(
        """
        total totals totale totaal totalt totaux sum summe summa suma somme gesamt insgesamt razem celkem итого всего \
        合計 合计 总计 all overall average avg mean durchschnitt mittelwert moyenne
        """.split(separator: " "))
    private static let certainWords: Set<Substring> = [
        "subtotal", "subtotals", "grand", "zwischensumme", "gesamtsumme", "gesamtergebnis",
    ]

    private let columns: [Column]
    private let figures: [Column]
    private let labels: [Column]
    private let count: Int

    init(_ columns: [Column]) {
        self.columns = columns
        figures = columns.filter { $0.kind == .number && !ColumnName($0.name).isCode }
        labels = columns.filter { $0.kind != .number && $0.kind != .boolean }
        count = columns.first?.cells.count ?? 0
    }

    var rows: Set<Int> {
        guard count > 1, !figures.isEmpty else { return [] }
        var (totals, claims) = (Set<Int>(), [String: [Int]]())
        for column in columns {
            for row in 0..<count {
                guard let text = column[row].text, let isCertain = Self.claimsTotal(text) else { continue }
                if isCertain || column.isMisfit(at: row) && column.kind != .number {
                    totals.insert(row)
                } else {
                    claims[text, default: []].append(row)
                }
            }
        }
        if count > 3 || count == 3 && labels.contains(where: { $0.kind != .text }), !labels.isEmpty {
            let unnamed = (0..<count).filter { row in labels.allSatisfy { $0[row].isBlank } }
            if unnamed.count == 1 { claims[""] = unnamed }
        }
        guard !claims.isEmpty, claims.count <= 1000 else { return totals }

        let claimed = totals.union(claims.values.joined())
        let plain = (0..<count).filter { !claimed.contains($0) }
        let wholes = figures.map { Sum(of: $0, at: plain) }
        // The one row without a label may be no total, but one of the parts.
        let wholesWithUnnamed = claims[""].map { unnamed in figures.map { Sum(of: $0, at: plain + unnamed) } } ?? []
        let filled = labels.filter { column in plain.allSatisfy { !column[$0].isBlank } }
        for (label, rows) in claims {
            let candidates = Array(zip(figures, wholes)) + zip(figures, label.isEmpty ? [] : wholesWithUnnamed)
            let sumsAll = candidates.contains { $1.isMatched(by: Sum(of: $0, at: rows), label: label) }
            totals.formUnion(
                rows.filter { row in
                    guard !sumsAll, !label.isEmpty else { return sumsAll }
                    let isBare = Self.isBare(label) && filled.contains { $0[row].isBlank }
                    return isBare || sumsRowsAbove(row, skipping: claimed, label: label)
                })
        }
        return totals
    }

    private func sumsRowsAbove(_ row: Int, skipping claimed: Set<Int>, label: String) -> Bool {
        let group = Array((0..<row).reversed().prefix { !claimed.contains($0) })
        return group.count > 1 && label.contains(" ")
            && figures.allSatisfy { column in
                column[row].isBlank
                    || Sum(of: column, at: group).isMatched(by: Sum(of: column, at: [row]), label: label)
            }
    }

    private static func parts(of text: String) -> [Substring] { text.lowercased().split { !$0.isLetter } }

    private static func isBare(_ label: String) -> Bool { parts(of: label).count == 1 }

    /// Nil if it does not. True if it can mean nothing else.
    private static func claimsTotal(_ text: String) -> Bool? {
        guard text.utf8.count <= 60, mayClaim(text) else { return nil }
        let parts = parts(of: text)
        guard let first = parts.first, let last = parts.last else { return nil }
        if certainWords.contains(first), first != "grand" || last == "total" { return true }
        guard words.contains(first) || words.contains(last) || certainWords.contains(last) else { return nil }
        return parts.count == 1 && text.last == ":" && first.hasPrefix("total")
    }

    /// A quick look for the first three letters of any of the words, since nearly every cell is something else.
    private static func mayClaim(_ text: String) -> Bool {
        var window: UInt32 = 0
        return text.utf8.contains { byte in
            window = (window << 8 | UInt32(byte | 0x20)) & 0xFF_FFFF
            return byte >= 0xD0 || openings.contains(window)
        }
    }

    private static let openings = Array(
        Set(words.union(certainWords).map { $0.utf8.prefix(3).reduce(UInt32(0)) { $0 << 8 | UInt32($1 | 0x20) } }))
}

private struct Sum {
    private let value: Double
    private let count: Int
    /// What rounding may have done to one of its cells.
    private let rounding: Double

    init(of column: Column, at rows: [Int]) {
        let numbers = rows.compactMap { column[$0].number }
        (value, count) = (numbers.reduce(0, +), numbers.count)
        rounding = (0..<(column.notation.decimals ?? 6)).reduce(0.5) { half, _ in half / 10 }
    }

    func isMatched(by claim: Sum, label: String) -> Bool {
        guard count > 0, claim.count > 0, value != 0 else { return false }
        let isMean = ["av", "me", "du", "mi", "mo"].contains(where: label.lowercased().hasPrefix)
        guard !isMean else { return abs(value / Double(count) - claim.value / Double(claim.count)) <= rounding * 2 }
        return abs(value - claim.value) <= min(rounding * Double(count + 1), abs(value) / 100) + abs(value) * 1e-9
    }
}
