import VitrineFormats

extension Dataset {
    /// A row for each figure, with its name. All must be of one length.
    public init(names: [String], value: Column, others: [Column] = []) {
        var value = value
        value.name = "value"
        self.init([Column("name", .text, names.map(Cell.text)), value] + others)
    }

    init(name: String, value: Column) { self.init(names: [name], value: value) }

    /// The first column of one that was made with names.
    public var names: Column { columns[0] }
    /// Its second.
    public var values: Column { columns[1] }
}

extension Column {
    /// Under another name, and with the unit that the widget gives it.
    func shown(as name: String, in format: NumberFormat? = nil) -> Column {
        var column = self
        column.name = name
        if kind == .number, let unit = format?.unit, unit != notation.unit {
            (column.notation.unit, column.notation.isUnitFirst) = (unit, false)
        }
        return column
    }
}

extension [Column] {
    /// The one that is written with the most decimals.
    var finest: Column? { self.max { $0.notation.decimals ?? 0 < $1.notation.decimals ?? 0 } }
}
