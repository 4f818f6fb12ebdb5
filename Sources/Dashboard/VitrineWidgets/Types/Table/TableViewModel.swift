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
        /// The zone in which the viewer's browser draws times.
        let zone: Signal<String>
    }

    struct Output {
        let page: Driver<TablePage>
    }

    let model: WidgetModel
    let table: TableWidget

    func transform(input: Input) -> Output {
        let changes = Signal<(inout TableQuery) -> Void>.merge(
            input.sort.filter(hasColumn).map { column in { $0.sort(by: FieldPath(column)) } },
            input.filter.map { text in
                { ($0.filter, $0.page) = (String(text.unicodeScalars.prefix(200)), 1) }
            },
            input.showPage.map { page in { $0.page = page } },
            input.zone.filter { _ in model.context.timezone == nil }.distinctUntilChanged().map { name in
                { $0.zone = Zone(named: name) }
            })
        let first = TableQuery(sort: table.initialSort)
        // Kept apart from the page, so that it lasts while the table is out of sight.
        let query = BehaviorRelay(value: first)
        let edits = changes.asObservable().flatMap { change -> Observable<TablePage> in
            var next = query.value
            change(&next)
            query.accept(next)
            return .empty()
        }
        let (size, services) = (table.pageSize, model.context.services)
        let pages = input.isVisible.whileTrue {
            Observable.combineLatest(model.tables, query).map { table, query -> Single<TablePage> in
                guard let table else { return .just(TablePage(query: query)) }
                let page: @Sendable () -> TablePage = { table.page(for: query, size: size) }
                return table.isQuick(query) ? .just(page()) : services.workers.offload(page)
            }
            .runningLatestInTurn()
        }
        return Output(page: .merge(edits.asDriver(onErrorDriveWith: .empty()), pages))
    }

    private func hasColumn(_ key: String) -> Bool {
        model.state.content(as: TableRows.self)?.headings.contains { $0.key.description == key } == true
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
    /// Its table, or nil if it has no rows. Nothing comes while a source has yet to answer.
    var tables: Observable<TableRows?> {
        states.filter { [isPushed] in isPushed || $0.reading.value != nil }.map { $0.content(as: TableRows.self) }
    }
}
