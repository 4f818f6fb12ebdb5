import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

/// One viewer's page of a table.
struct TableViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        /// A column's key: ascending at first, then descending, then as the source has it.
        let sort: Signal<String>
        let filter: Signal<String>
        let showPage: Signal<Int>
    }

    struct Output {
        let page: Driver<JSON>
    }

    let model: WidgetModel
    let table: TableWidget

    func transform(input: Input) -> Output {
        let changes = Signal<(inout TableQuery) -> Void>.merge(
            input.sort.filter(hasColumn).map { column in { $0.sort(by: FieldPath(column)) } },
            input.filter.map { text in
                { $0 = TableQuery(sort: $0.sort, filter: String(text.unicodeScalars.prefix(200))) }
            },
            input.showPage.map { page in { $0.page = page } })
        let first = TableQuery(sort: table.initialSort)
        // Kept apart from the page, so that it lasts while the table is out of sight.
        let query = BehaviorRelay(value: first)
        let edits = changes.asObservable().flatMap { change -> Observable<JSON> in
            var next = query.value
            change(&next)
            query.accept(next)
            return .empty()
        }
        let (size, services) = (table.pageSize, model.context.services)
        let pages = input.isVisible.whileTrue {
            Observable.combineLatest(model.tableRows(key: table.key), query).map { rows, query in
                services.compute(rows: rows.rows.count) { rows.page(for: query, size: size) }
            }
            .runningLatestInTurn()
        }
        return Output(page: .merge(edits.asDriver(onErrorDriveWith: .empty()), pages))
    }

    private func hasColumn(_ key: String) -> Bool {
        model.state.content?.data["columns"]?.array?.contains { $0["key"]?.string == key } == true
    }
}

extension TableQuery {
    fileprivate mutating func sort(by column: FieldPath) {
        let current = sort?.column == column ? sort : nil
        sort = current?.isDescending == true ? nil : Sort(column: column, isDescending: current != nil)
        page = 1
    }
}

extension WidgetModel {
    func tableRows(key: FieldPath?) -> Observable<TableRows> {
        let services = context.services
        return shared {
            states.filter { $0.reading.value != nil }.map(\.content).map { content in
                let (rows, columns) = (content?.rows ?? [], content?.data["columns"]?.array ?? [])
                return services.compute(rows: rows.count) { TableRows(rows: rows, columns: columns, key: key) }
            }
            .runningLatestInTurn()
        }
    }
}

extension WidgetServices {
    /// Short tables are quicker to do at once than to hand to another thread.
    fileprivate func compute<Value: Sendable>(rows: Int, _ work: @escaping @Sendable () -> Value) -> Single<Value> {
        rows <= 500 ? .just(work()) : workers.offload(work)
    }
}
