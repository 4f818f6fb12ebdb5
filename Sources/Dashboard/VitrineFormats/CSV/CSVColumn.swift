import VitrineJSON
import VitrineSupport

/// One column of a CSV. It holds numbers only if every cell that holds anything is one.
struct CSVColumn {
    let name: String
    private let index: Int
    private let rows: [CSVRow]
    /// A number or a gap for each row, or nil if the column is text.
    private let numbers: [WrittenNumber?]?
    /// The decimal marks with which every number can be read.
    private let possibleMarks: [DecimalMark]

    init(name: String, index: Int, rows: [CSVRow], isText: Bool) {
        self.name = name
        self.index = index
        self.rows = rows
        let numbers = isText ? nil : Self.numbers(in: rows.lazy.map { $0[index] })
        self.numbers = numbers
        possibleMarks = [.point, .comma].filter { mark in numbers?.allSatisfy { $0 == nil || $0?[mark] != nil } == true
        }
    }

    /// The decimal mark, if the column's own numbers leave no doubt of it.
    var evidentMark: DecimalMark? { possibleMarks.count == 1 ? possibleMarks.first : nil }

    /// The cells' values. `chosen` is the user's decimal mark, and `likely` the one the rest of the file suggests.
    func values(chosen: DecimalMark?, likely: DecimalMark?) throws(FormatError) -> ([JSON], Notation) {
        var notation = Notation()
        guard let numbers, let mark = try mark(of: numbers, chosen: chosen, likely: likely) else {
            if rows.prefix(50).contains(where: { WrittenNumber(amount: $0[index]) != nil }) {
                notation.mark = chosen ?? likely
            }
            return (rows.map { $0[index].isEmpty ? .null : .string($0[index]) }, notation)
        }
        for case let number? in numbers { number[mark].map { notation.note(number, as: $0) } }
        let mayBeVersions =
            mark == .point && notation.unit == nil && !notation.isGrouped
            && (ColumnName(name).isCode
                || numbers.contains { $0?[mark]?.decimals.map { $0 > 0 && $0 < notation.decimals ?? 0 } == true })
        for (row, number) in numbers.enumerated() {
            let text = rows[row][index]
            let endsInZero = number?[mark]?.decimals ?? 0 > 0 && text.last == "0"
            if number == nil ? text.marksInfinity : mayBeVersions && endsInZero {
                notation.keep(text, ofRow: row)
            }
        }
        return (numbers.map { $0?[mark]?.json ?? .null }, notation)
    }

    private func mark(of numbers: [WrittenNumber?], chosen: DecimalMark?, likely: DecimalMark?) throws(FormatError)
        -> DecimalMark?
    {
        if let chosen { return possibleMarks.contains(chosen) ? chosen : nil }
        if let evidentMark { return evidentMark }
        let cells = zip(rows, numbers).lazy.compactMap { row, number in number.map { (row: row, number: $0) } }
        if let point = cells.first(where: { $0.number[.comma] == nil }),
            let comma = cells.first(where: { $0.number[.point] == nil })
        {
            throw FormatError(
                "column \(Suggestion.quoted(name)) mixes decimal marks, with \(Suggestion.quoted(point.row[index])) "
                    + "in line \(point.row.line) and \(Suggestion.quoted(comma.row[index])) in line \(comma.row.line); "
                    + "make them agree, or list the column under \"text-columns\"")
        }
        guard likely == nil, let (row, number) = cells.first(where: \.number.isAmbiguous) else {
            return likely ?? .point
        }
        throw FormatError("line \(row.line), column \(Suggestion.quoted(name)): \(number.doubt(about: row[index]))")
    }

    private static func numbers(in cells: some Sequence<String>) -> [WrittenNumber?]? {
        var numbers: [WrittenNumber?] = []
        var units: Set<String> = []
        for cell in cells {
            let number = WrittenNumber(cell.stripped)
            guard number != nil || cell.marksMissing else { return nil }
            if let number { units.insert(number.unit) }
            numbers.append(number)
        }
        // Dropping the signs from a mix of dollars and euros would lose what they mean.
        return !units.isEmpty && units.subtracting([""]).count < 2 ? numbers : nil
    }
}
