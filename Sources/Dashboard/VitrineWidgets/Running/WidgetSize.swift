import VitrineConfig
import VitrineJSON
import VitrineSupport

/// In cells of its board's grid.
public struct WidgetSize: Hashable, Sendable {
    /// Its width.
    public let columns: Int
    /// Its height.
    public let rows: Int

    var json: JSON { ["columns": .integer(columns), "rows": .integer(rows)] }

    /// Neither is ever less than one.
    public init(columns: Int, rows: Int) { (self.columns, self.rows) = (max(columns, 1), max(rows, 1)) }
}

extension ConfigValue where Value == WidgetSize {
    /// Its board decides how large it may be.
    static var widgetSize: Self {
        parsed(placeholder: WidgetSize(columns: 1, rows: 1), expecting: "columns by rows, such as 2x1") { text in
            let sides = text.lowercased().split(omittingEmptySubsequences: false) { "x×".contains($0) }
                .map { Int($0.stripped) ?? 0 }
            guard sides.count == 2, sides.allSatisfy({ $0 > 0 }) else { return nil }
            return WidgetSize(columns: sides[0], rows: sides[1])
        }
    }
}
