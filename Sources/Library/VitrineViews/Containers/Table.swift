import VitrineFlow
import VitrineJSON
import VitrineRx

/// The items of an Output under column headings. Its rows are kept as a ``List``'s are.
///
/// ```swift
/// Table(\.orders) {
///     TableColumn("Customer", value: \.customer)
///     TableColumn("Actions") { order in Button("Ship", input: \.ship, value: order) }
/// }
/// ```
public struct Table<Model: ViewModel>: View {
    /// The table.
    public let body: Views<Model>

    /// Shows a row for each item, or `empty` if there are none. Ids reach the page as text.
    public init<Item>(
        _ items: KeyPath<Model.Output, Driver<[Item]>>, id: KeyPath<Item, some Hashable>, empty: String? = nil,
        @TableColumnBuilder<Model, Item> columns: () -> [TableColumn<Model, Item>]
    ) {
        let columns = columns()
        let rows = RowSource(items, id: id) { item in
            columns.enumerated().map { index, column in
                Node(type: "cell", options: column.options, children: column.cell(item).nodes, place: [index])
            }
        }
        let headings = columns.map {
            JSON.object(JSONObject([("title", .string($0.title))] + $0.options.map { ($0, $1) }))
        }
        body = Views(
            Node(
                type: "table", options: ["columns": .array(headings)], properties: ["empty": Property(empty)],
                state: .rows(rows)))
    }

    /// The same, for items that have an `id`.
    public init<Item: Identifiable>(
        _ items: KeyPath<Model.Output, Driver<[Item]>>, empty: String? = nil,
        @TableColumnBuilder<Model, Item> columns: () -> [TableColumn<Model, Item>]
    ) {
        self.init(items, id: \Item.id, empty: empty, columns: columns)
    }
}

/// The side of a column to which its contents keep.
public enum ColumnAlignment: String, Sendable {
    /// The left, as for text.
    case leading
    /// The right, as for figures.
    case trailing
}

/// One column of a ``Table``.
public struct TableColumn<Model: ViewModel, Item> {
    let title: String
    let options: JSONObject
    let cell: (Item) -> Views<Model>

    /// A column of any views.
    public init(
        _ title: String, alignment: ColumnAlignment = .leading,
        @ViewBuilder<Model> cell: @escaping (Item) -> Views<Model>
    ) {
        (self.title, options, self.cell) = (title, ["alignment": .string(alignment.rawValue)], cell)
    }

    /// A column that shows one property as text.
    public init(
        _ title: String, value: KeyPath<Item, some CustomStringConvertible>, alignment: ColumnAlignment = .leading
    ) {
        self.init(title, alignment: alignment) { item in Text<Model>(item[keyPath: value].description) }
    }
}

/// Collects the columns of a ``Table``, which may use `if` and `for`.
@resultBuilder
public enum TableColumnBuilder<Model: ViewModel, Item> {
    /// Takes one column.
    public static func buildExpression(_ column: TableColumn<Model, Item>) -> [TableColumn<Model, Item>] { [column] }

    /// Joins the statements of a block.
    public static func buildBlock(_ parts: [TableColumn<Model, Item>]...) -> [TableColumn<Model, Item>] {
        buildArray(parts)
    }

    /// Joins the turns of a loop.
    public static func buildArray(_ parts: [[TableColumn<Model, Item>]]) -> [TableColumn<Model, Item>] {
        parts.flatMap { $0 }
    }

    /// Takes an `if` without an `else`.
    public static func buildOptional(_ part: [TableColumn<Model, Item>]?) -> [TableColumn<Model, Item>] { part ?? [] }
}
