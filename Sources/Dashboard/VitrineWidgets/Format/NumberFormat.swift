import VitrineConfig
import VitrineFormats
import VitrineJSON

/// How the browser writes a figure.
public struct NumberFormat: Equatable, Sendable {
    /// What takes a figure's colour.
    enum Paint: String, CaseIterable { case none, text, background }

    /// Such as `bytes` or `percent`, or any text.
    public var unit: String?
    var isUnitFirst = false
    var decimals: Int?
    var prefix: String?
    var suffix: String?
    var mappings: [Mapping] = []
    var colors: ColorSteps?
    var paint: Paint?

    var isEmpty: Bool { self == NumberFormat() }
    /// The figure that is all of something, if its unit has one.
    public var whole: Double? { ["percent": 100, "%": 100, "percentunit": 1][unit ?? ""] }
    /// The digits of such a figure are not its column's.
    var isScaled: Bool { unit.flatMap(UnitScale.init) != nil }

    /// What a view hands to `setFigure` or `formatNumber`.
    public var json: JSON {
        var format = JSONObject()
        format["unit"] = unit.map(JSON.string)
        if isUnitFirst { format["unitFirst"] = true }
        format["decimals"] = decimals.map(JSON.integer)
        format["prefix"] = prefix.map(JSON.string)
        format["suffix"] = suffix.map(JSON.string)
        let all = paint == Paint.none ? withoutColors.mappings : mappings + (colors?.mappings ?? [])
        if !all.isEmpty { format["mappings"] = .array(all.map(\.json)) }
        if paint == .background { format["isTinted"] = true }
        return .object(format)
    }

    var withoutColors: NumberFormat {
        var format = self
        (format.colors, format.mappings) = (nil, mappings.map { Mapping(match: $0.match, text: $0.text) })
        return format
    }

    /// A unit comes with its own prefix and suffix.
    func overridden(by other: NumberFormat) -> NumberFormat {
        var format = self
        if other.unit != nil {
            (format.unit, format.isUnitFirst, format.prefix, format.suffix) = (other.unit, false, nil, nil)
        }
        (format.prefix, format.suffix) = (other.prefix ?? format.prefix, other.suffix ?? format.suffix)
        (format.decimals, format.paint) = (other.decimals ?? decimals, other.paint ?? paint)
        (format.mappings, format.colors) = (other.mappings.isEmpty ? mappings : other.mappings, other.colors ?? colors)
        return format
    }

    /// With its colours spread across the figures of those columns.
    func spanning(_ columns: [Column]) -> NumberFormat {
        var format = self
        format.colors = colors?.spanning(columns)
        return format
    }

    /// Filled in with a column's unit, and with its digits if they were written or if all its cells are to line up.
    func filled(from column: Column, linesUp: Bool = false) -> NumberFormat {
        let notation = column.notation
        var format = spanning([column])
        // A prefix or a suffix may well be the same sign again.
        if unit == nil, notation.unit != nil, ![prefix?.stripped, suffix?.stripped].contains(notation.unit) {
            (format.unit, format.isUnitFirst) = (notation.unit, notation.isUnitFirst)
        }
        guard decimals == nil, column.kind == .number, column.isWritten || linesUp, !format.isScaled else {
            return format
        }
        if let digits = notation.decimals {
            let isMoney =
                format.isUnitFirst || format.unit.map { $0.count == 3 && $0.allSatisfy(\.isUppercase) } == true
            format.decimals = digits == 0 && !notation.isGrouped ? nil : digits == 1 && isMoney ? 2 : min(digits, 20)
        } else if linesUp, column.cells.allSatisfy({ $0.number.map { $0 == 0 || abs($0) >= 0.1 } ?? true }) {
            format.decimals = 2
        }
        return format
    }

    /// What is drawn for a cell: a number for the browser to format, or else what was written.
    func drawn(_ column: Column, at row: Int) -> JSON {
        guard column.kind == .number, let number = column[row].number, !(column.keepsSpelling && isEmpty) else {
            let written = column.written(at: row)
            return written.isNull || written.bool != nil ? written : .string(written.displayText)
        }
        return .number(number)
    }
}

extension NumberFormat {
    /// With no unit, and as many digits as are needed.
    public static var plain: NumberFormat { NumberFormat() }

    /// With that unit, and as many digits as are needed.
    public init(unit: String?) {
        self.init()
        self.unit = unit
    }

    /// Reads `unit`, `decimals`, `prefix`, `suffix`, `mappings`, `colors` and `paint`.
    public init(_ keys: ConfigKeys) {
        unit = keys.optional(
            "unit", .text, "Such as bytes, bits/s, percent, seconds or short; a currency code; or any text.")
        decimals = keys.optional("decimals", .integer(in: 0...10), "How many digits follow the decimal point.")
        prefix = keys.optional("prefix", .text, "Text before the figure.")
        suffix = keys.optional("suffix", .text, "Text after the figure.")
        mappings = keys.optional("mappings", .mappings, "Words or colors for some values, such as {1: Up}.") ?? []
        colors = keys.optional(
            "colors", .section(ColorSteps.init), "Colors for stretches of figures, which judge nothing.")
        paint = keys.optional("paint", .choice(Paint.self), "What takes a figure's color; its text if unset.")
    }
}
