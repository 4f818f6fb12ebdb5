import VitrineData
import VitrineFlow
import VitrineJSON
import VitrineLoop
import VitrineRx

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
            Observable.combineLatest(model.tableRows(key: table.key), query).latestResult { rows, query in
                services.compute(rows: rows.rows.count) { rows.page(for: query, size: size) }
            }
        }
        return Output(page: .merge(edits.asDriver(onErrorDriveWith: .empty()), pages))
    }

    private func hasColumn(_ key: String) -> Bool {
        model.state.content?.data["columns"]?.array?.contains { $0["key"]?.string == key } == true
    }
}

/// The screen that a row pushes: all its fields, kept up to date.
struct RecordViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
    }

    struct Output {
        let title: Driver<String>
        /// Null while loading, and empty once the row has gone.
        let fields: Driver<JSON>
    }

    private static let mostFields = 500

    let model: WidgetModel
    let table: TableWidget
    let key: String

    func transform(input: Input) -> Output {
        let row = input.isVisible.whileTrue {
            .merge(model.tableRows(key: table.key), .create { _ in model.keepFresh() })
        }.map { table in table.keys.firstIndex(of: key).map { table.rows[$0] } }
        let fallback = model.title(in: model.state)
        return Output(
            title: row.map { $0?.first(of: "name", "title", "label")?.displayText ?? fallback }.startWith(fallback),
            fields: row.map { .array(Self.fields(of: $0 ?? [:], named: nil, atMost: Self.mostFields)) }.startWith(nil))
    }

    private static func fields(of value: JSON, named name: String?, atMost limit: Int) -> [JSON] {
        guard let object = value.object else {
            let text = value.array?.map(\.wholeText).joined(separator: ", ") ?? value.wholeText
            return [
                ["name": JSON(name), "value": .string(text.cut(to: String.longestText)), "link": JSON(value.webLink)]
            ]
        }
        var found: [JSON] = []
        for (key, member) in object where found.count < limit {
            let path = name.map { "\($0).\(key)" } ?? key
            found += fields(of: member, named: path.cut(), atMost: limit - found.count)
        }
        return found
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
    fileprivate func tableRows(key: FieldPath?) -> Observable<TableRows> {
        let services = context.services
        return shared {
            states.filter { $0.reading.value != nil }.map(\.content).latestResult { content in
                let (rows, columns) = (content?.rows ?? [], content?.data["columns"]?.array ?? [])
                return services.compute(rows: rows.count) { TableRows(rows: rows, columns: columns, key: key) }
            }
        }
    }
}

extension ObservableType {
    /// Like `flatMapLatest`, for work that cannot be cancelled: one job runs at a time, and only the newest waits.
    fileprivate func latestResult<Result>(_ work: @escaping (Element) -> Single<Result>) -> Observable<Result> {
        .deferred {
            var newest: Element?
            return self.do(onNext: { newest = $0 }).map { _ in }.concatMap { () -> Observable<Result> in
                .deferred {
                    guard let element = newest else { return .empty() }
                    newest = nil
                    return work(element).asObservable()
                }
            }
        }
    }
}

extension DashboardServices {
    /// Short tables are quicker to do at once than to hand to another thread.
    fileprivate func compute<Value: Sendable>(rows: Int, _ work: @escaping @Sendable () -> Value) -> Single<Value> {
        rows <= 500 ? .just(work()) : workers.offload(work)
    }
}
