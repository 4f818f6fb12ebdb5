import VitrineJSON
import VitrineSupport

/// Typed columns of equal length. Each type is settled once, for the whole column, and nothing guesses after that.
public struct Dataset: Equatable, Sendable {
    /// Each has a cell for every row.
    public var columns: [Column]
    /// The rows that only sum up others.
    package var totals: Set<Int>

    /// `totals` are the rows that only sum up others.
    public init(_ columns: [Column] = [], totals: Set<Int> = []) { (self.columns, self.totals) = (columns, totals) }

    /// The places of its rows.
    public var rows: Range<Int> { 0..<(columns.first?.cells.count ?? 0) }

    /// The first column of that name.
    public subscript(name: String) -> Column? { columns.first { $0.name == name } }
}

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

/// One value of a ``Column``.
public enum Cell: Hashable, Sendable {
    /// The row has no value.
    case missing
    /// The series has no row at this place, though another series has.
    case absent
    case number(Double)
    case text(String)
    case boolean(Bool)
    case time(Timestamp)
    case date(CalendarDay)

    /// A number, or missing.
    public init(_ number: Double?) { self = number.map(Cell.number) ?? .missing }
    /// Text, or missing.
    public init(_ text: String?) { self = text.map(Cell.text) ?? .missing }

    /// Whether it holds nothing.
    public var isBlank: Bool { self == .missing || self == .absent }

    /// Nil unless it is one.
    public var number: Double? {
        if case .number(let number) = self { number } else { nil }
    }

    /// Nil unless it is text.
    public var text: String? {
        if case .text(let text) = self { text } else { nil }
    }

    /// Its place along an axis. That of a date is its midnight in UTC.
    package var position: Double? {
        switch self {
        case .number(let number): number
        case .time(let time): Double(time)
        case .date(let day): Double(day.start)
        default: nil
        }
    }

    /// A time is in milliseconds, and a date is text.
    public var json: JSON {
        switch self {
        case .missing, .absent: .null
        case .number(let number): .number(number)
        case .text(let text): .string(text)
        case .boolean(let truth): .bool(truth)
        case .time(let time): .integer(time)
        case .date(let day): .string(day.description)
        }
    }
}
