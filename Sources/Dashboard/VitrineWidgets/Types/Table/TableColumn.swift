import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// What the file says of one column.
struct TableColumn: Sendable {
    enum Drawing: String, CaseIterable { case text, bar, sparkline }

    let field: FieldPath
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
        field = keys.required("value", .fieldPath, "The field of each row to show.")
        title = keys.optional("title", .text, "The column's heading.")
        (format, thresholds) = (NumberFormat(keys), Thresholds(keys))
        drawing = keys.optional("cell", .choice(Drawing.self), "What is drawn beside each figure.") ?? .text
        min = keys.optional("min", .number, "Where its bars start; 0 if unset.")
        max = keys.optional("max", .number, "Where its bars end; its greatest figure if unset.")
        link = keys.optional("link", .cellLink, "An address with fields in braces, or the field that holds one.")
        reducer = keys.reducer
        total = keys.optional("total", .choice(Reducer.self), "What the foot of the table says of it, such as sum.")
        if let max, min ?? 0 >= max { keys.reject("max", "max must be greater than min") }
    }
}

/// Where a cell leads.
enum CellLink: Sendable {
    case field(FieldPath)
    case address(Sentence)

    var fields: [FieldPath] {
        switch self {
        case .field(let path): [path]
        case .address(let sentence): sentence.fields
        }
    }

    /// Nil for a row that lacks a field, or whose own address is not on the web.
    func address(for row: JSON) -> String? {
        switch self {
        case .field(let path): path.find(in: row)?.webLink
        case .address(let sentence):
            fields.contains { ($0.find(in: row) ?? .null).isNull }
                ? nil : JSON.string(sentence.filled { PercentCoding.encode($0.find(in: row)?.wholeText ?? "") }).webLink
        }
    }
}

extension ConfigValue where Value == CellLink {
    fileprivate static var cellLink: Self {
        ConfigValue<String>.text
            .validated("an address must start with http:// or https://") {
                !$0.contains(":") && !$0.contains("/") || JSON.string($0).webLink != nil
            }
            .takingVariables(.url)
            .map { $0.contains("://") ? .address(Sentence($0)) : .field(FieldPath($0)) }
    }
}
