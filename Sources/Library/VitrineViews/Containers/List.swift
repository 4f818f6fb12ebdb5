import VitrineFlow
import VitrineRx

/// A row for each item of an Output. A row keeps its elements and the focus for as long as its id is there.
///
/// ```swift
/// List(\.notes, empty: "No notes yet.") { note in
///     Text(note.text)
///     Button("Delete", input: \.delete, value: note.id)
/// }
/// ```
public struct List<Model: ViewModel>: View {
    /// The list.
    public let body: Views<Model>

    /// Shows `row` for each item, its views side by side, or `empty` if there are none. Ids that are text or numbers reach the page.
    public init<Item>(
        _ items: KeyPath<Model.Output, Driver<[Item]>>, id: KeyPath<Item, some Hashable>, empty: String? = nil,
        @ViewBuilder<Model> row: @escaping (Item) -> Views<Model>
    ) {
        let rows = RowSource(items, id: id) { row($0).nodes }
        body = Views(Node(type: "list", properties: ["empty": Property(empty)], state: .rows(rows)))
    }

    /// The same, for items that have an `id`.
    public init<Item: Identifiable>(
        _ items: KeyPath<Model.Output, Driver<[Item]>>, empty: String? = nil,
        @ViewBuilder<Model> row: @escaping (Item) -> Views<Model>
    ) {
        self.init(items, id: \Item.id, empty: empty, row: row)
    }
}
