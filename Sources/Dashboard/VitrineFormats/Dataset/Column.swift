import VitrineJSON

/// Cells of one kind, under a name.
public struct Column: Sendable {
    /// What a column holds.
    public enum Kind: String, Sendable { case number, text, boolean, time, date }

    /// Its heading in an export.
    public var name: String
    /// What its cells hold.
    public let kind: Kind
    /// Text in a column of another kind is a cell that does not fit.
    public var cells: [Cell]
    /// Its unit and its digits.
    package var notation = Notation()
    /// Whether its numbers came as text, so that their digits are their author's choice.
    package var isWritten = false
    /// Whether one format for all would change what its numbers say, as it would for `1.10` beside `1.9`.
    package var keepsSpelling = false
    /// If it stayed text because it can be read in two ways: what it would be, and a message with the key that settles it.
    package var doubt: (kind: Kind, message: String)?
    var origin: Records.Field?
    /// In a column of times, the rows that name only a day. Their cells hold its start.
    var bareDays: [Int: CalendarDay] = [:]

    /// `unit` is that of its numbers.
    public init(_ name: String, _ kind: Kind, _ cells: [Cell], unit: String? = nil) {
        (self.name, self.kind, self.cells, notation.unit) = (name, kind, cells, unit)
    }

    /// The cell of a row that it has.
    public subscript(row: Int) -> Cell { cells[row] }

    /// A cell as its source has it.
    package func written(at row: Int) -> JSON { origin?[row] ?? cells[row].json }

    /// The cell, or its day if it was written without a time.
    package func moment(at row: Int) -> Cell { bareDays[row].map(Cell.date) ?? cells[row] }

    package func isMisfit(at row: Int) -> Bool { kind != .text && cells[row].text != nil }

    /// The same kind of column with other cells.
    package func with(_ cells: [Cell], named name: String? = nil) -> Column {
        var column = self
        (column.name, column.cells, column.origin, column.bareDays) = (name ?? self.name, cells, nil, [:])
        return column
    }

    /// Itself, unless it can be read in two ways.
    package func settled() throws(FormatError) -> Column {
        guard let doubt else { return self }
        throw FormatError(doubt.message)
    }
}

extension Column: Equatable {
    /// Compares what was read, not how it was spelt.
    public static func == (left: Column, right: Column) -> Bool {
        (left.name, left.kind, left.notation.unit) == (right.name, right.kind, right.notation.unit)
            && left.cells == right.cells
    }
}
