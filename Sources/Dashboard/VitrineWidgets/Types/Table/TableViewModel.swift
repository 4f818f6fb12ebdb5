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
        let pages = input.isVisible.whileTrue {
            // A new query makes the last one pointless, whereas a new table must not keep every page from arriving.
            query.distinctUntilChanged().flatMapLatest { query in
                model.tables.map { page(of: $0, for: query) }.runningLatestInTurn()
            }
        }
        return Output(page: .merge(edits.asDriver(onErrorDriveWith: .empty()), pages))
    }

    private func page(of shown: ShownTable?, for query: TableQuery) -> Single<TablePage> {
        guard let shown else { return .just(TablePage(query: query)) }
        let (arrangement, size) = (query.arrangement, table.pageSize)

        let page = { shown.table.page(of: $0, for: query, size: size) }
        guard !shown.table.isQuick(arrangement) else { return .just(page(shown.table.rows(in: arrangement))) }
        return shown.answer(arrangement, in: model) { $0.rows(in: arrangement, while: $1) }.map(page)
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
