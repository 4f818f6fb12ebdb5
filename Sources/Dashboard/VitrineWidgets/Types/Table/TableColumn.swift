import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// What the file says of one column.
struct TableColumn: Sendable {
    enum Drawing: String, CaseIterable { case text, bar, sparkline }

    private(set) var field: FieldPath
    var title: String?
    var format = NumberFormat()
    var thresholds = Thresholds.none
    var drawing = Drawing.text
    /// The ends of its bars.
    var min: Double?
    var max: Double?
    var link: CellLink?
    /// For a field that holds points.
    var reducer: Reducer?
    /// For the foot of the table.
    var total: Reducer?

    var wantsRange: Bool { drawing == .sparkline || reducer != nil && reducer != .current }
    var needsFigures: Bool { drawing == .bar || total != nil && total != .count || thresholds.comparesNumbers }
}

extension TableColumn {
    init(_ keys: ConfigKeys) {
        let field = keys.required("value", .fieldPath, "The field of each row to show.")
        let title = keys.optional("title", .text, "The column's heading.")
        self.init(look: keys)
        (self.field, self.title) = (field, title)
    }

    /// The keys that one of a table's `overrides` has too.
    init(look keys: ConfigKeys) {
        field = "."
        (format, thresholds) = (NumberFormat(keys), Thresholds(keys))
        drawing = keys.optional("cell", .choice(Drawing.self), "What is drawn beside each figure.") ?? .text
        min = keys.optional("min", .number, "Where its bars start; 0 if unset.")
        max = keys.optional("max", .number, "Where its bars end; its greatest figure if unset.")
        link = keys.optional("link", .cellLink, "An address with fields in braces, or the field that holds one.")
        reducer = keys.reducer
        total = keys.optional("total", .choice(Reducer.self), "What the foot of the table says of it, such as sum.")
        if let max, min ?? 0 >= max { keys.reject("max", "max must be greater than min") }
    }

    /// Without what only figures can have. A mapping of `1` is then for the text "1".
    func forText(isJudged: Bool) -> TableColumn {
        let mappings = format.mappings.map { mapping in
            guard case .numbers(let all) = mapping.match, let only = all.only, only.lowerBound == only.upperBound else {
                return mapping
            }
            return Mapping(match: .text(JSON.number(only.lowerBound).text), text: mapping.text, color: mapping.color)
        }
        return TableColumn(
            field: field, title: title, format: NumberFormat(mappings: mappings, paint: format.paint),
            thresholds: isJudged || !thresholds.comparesNumbers ? thresholds : .none, link: link,
            total: total == .count ? total : nil)
    }

    func overridden(by other: TableColumn) -> TableColumn {
        TableColumn(
            field: field, title: title, format: format.overridden(by: other.format),
            thresholds: other.thresholds.isEmpty ? thresholds : other.thresholds,
            drawing: other.drawing == .text ? drawing : other.drawing, min: other.min ?? min, max: other.max ?? max,
            link: other.link ?? link, reducer: other.reducer ?? reducer, total: other.total ?? total)
    }
}
