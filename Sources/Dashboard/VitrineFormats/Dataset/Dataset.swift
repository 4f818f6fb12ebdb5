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
