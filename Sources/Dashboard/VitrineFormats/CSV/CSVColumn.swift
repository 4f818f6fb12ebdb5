import VitrineJSON
import VitrineSupport

/// One column of a CSV. It holds numbers only if every cell that holds anything is one.
struct CSVColumn {
    let name: String
    private let cells: [String]
    private let lines: [Int]
    /// A number or a gap for each row, or nil if the column is text.
    private let numbers: [WrittenNumber?]?
    /// The decimal marks with which every number can be read.
    private let possibleMarks: [DecimalMark]

    init(name: String, cells: [String], lines: [Int], isText: Bool) {
        (self.name, self.cells, self.lines) = (name, cells, lines)
        let numbers = isText ? nil : Self.numbers(in: cells)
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
            if cells.prefix(50).contains(where: { WrittenNumber(amount: $0) != nil }) {
                notation.mark = chosen ?? likely
            }
            return (cells.map { $0.isEmpty ? .null : .string($0) }, notation)
        }
        for case let number? in numbers { number[mark].map { notation.note(number, as: $0) } }
        let mayBeVersions =
            mark == .point && notation.unit == nil && !notation.isGrouped
            && (ColumnName(name).isCode
                || numbers.contains { $0?[mark]?.decimals.map { $0 > 0 && $0 < notation.decimals ?? 0 } == true })
        for (row, number) in numbers.enumerated() {
            let text = cells[row]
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
        if let point = numbers.firstIndex(where: { $0 != nil && $0?[.comma] == nil }),
            let comma = numbers.firstIndex(where: { $0 != nil && $0?[.point] == nil })
        {
            throw FormatError(
                "column \(Suggestion.quoted(name)) mixes decimal marks, with \(Suggestion.quoted(cells[point])) "
                    + "in line \(lines[point]) and \(Suggestion.quoted(cells[comma])) in line \(lines[comma]); "
                    + "make them agree, or list the column under \"text-columns\"")
        }
        guard likely == nil, let row = numbers.firstIndex(where: { $0?.isAmbiguous == true }), let number = numbers[row]
        else { return likely ?? .point }
        throw FormatError("line \(lines[row]), column \(Suggestion.quoted(name)): \(number.doubt(about: cells[row]))")
    }

    private static func numbers(in cells: [String]) -> [WrittenNumber?]? {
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
