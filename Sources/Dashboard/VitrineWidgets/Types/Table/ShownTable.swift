import VitrineLoop
import VitrineRx

/// The table that a widget shows, for viewers to ask questions of.
struct ShownTable: Sendable {
    let table: TableRows
    fileprivate let edition: Edition
    fileprivate let bulk: Bulk<any Sendable>?

    /// Works out off the loop what takes a look at every row, once for all who ask the same.
    func answer<Value: Sendable>(
        _ question: some Hashable, in model: WidgetModel,
        by work: @escaping @Sendable (TableRows, _ isWanted: () -> Bool) -> Value
    ) -> Single<Value> {
        model.context.services.viewers.answer([edition, question] as [AnyHashable], isLarge: table.isLarge) {
            work(self.table, $0)
        }
    }
}

extension WidgetModel {
    /// Each new table, or nil if it has no rows. Nothing comes while a source has yet to answer.
    var tables: Observable<ShownTable?> {
        states.filter { [isPushed] in isPushed || $0.reading.value != nil }
            .distinctUntilChanged { $0.edition == $1.edition }
            .map { state in
                state.content(as: TableRows.self).map {
                    ShownTable(table: $0, edition: state.edition, bulk: state.bulk)
                }
            }
    }
}
