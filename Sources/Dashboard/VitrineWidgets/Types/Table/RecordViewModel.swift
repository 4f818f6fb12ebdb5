import VitrineFlow
import VitrineJSON
import VitrineRx

/// The screen that a row pushes: all its fields, kept up to date.
struct RecordViewModel: ViewModel {
    struct Field {
        let name: String?
        let value: JSON
        var format: NumberFormat?
        var link: String?

        var json: JSON { ["name": JSON(name), "value": value, "format": format?.json ?? nil, "link": JSON(link)] }
    }

    struct Input {
        let isVisible: Driver<Bool>
    }

    struct Output {
        let title: Driver<String>
        /// Nil while loading, and empty once the row has gone.
        let fields: Driver<[Field]?>
        /// The table's age and health.
        let state: Driver<WidgetCard>
    }

    private static let mostFields = 500

    let model: WidgetModel
    let key: String

    func transform(input: Input) -> Output {
        let row = input.isVisible.whileTrue {
            .merge(model.tables.map(find).runningLatestInTurn(), .create { _ in model.keepFresh() })
        }
        let fallback = model.title(in: model.state)
        let titles = row.map { row in
            row.flatMap { $0.table.records.rows[$1].first(of: "name", "title", "label")?.displayText } ?? fallback
        }
        let fields = row.map { row -> [Field]? in
            row.map {
                self.fields(of: $0.table.records.rows[$1], named: nil, in: ($0.table, $1), atMost: Self.mostFields)
            } ?? []
        }
        let cards = input.isVisible.whileTrue { model.states }.startWith(model.state).map(model.cardWithoutContent)
        return Output(title: titles.startWith(fallback), fields: fields.startWith(nil), state: cards)
    }

    private func find(in shown: ShownTable?) -> Single<(ShownTable, index: Int)?> {
        guard let shown else { return .just(nil) }
        let search: @Sendable (TableRows) -> Int? = { [key] in $0.keys.firstIndex(of: key) }
        let found =
            shown.table.isLarge
            ? shown.answer(key, in: model) { table, _ in search(table) } : .just(search(shown.table))
        return found.map { $0.map { (shown, $0) } }
    }

    private func fields(of value: JSON, named name: String?, in row: (table: TableRows, index: Int), atMost limit: Int)
        -> [Field]
    {
        guard let object = value.object else { return [field(of: value, named: name, in: row.table, at: row.index)] }
        var found: [Field] = []
        for (key, member) in object where found.count < limit {
            let path = name.map { "\($0).\(key)" } ?? key
            found += fields(of: member, named: path.cut(), in: row, atMost: limit - found.count)
        }
        return found
    }

    /// A number takes its column's format if that has a unit or the like. Others may be ids, and stay as written.
    private func field(of value: JSON, named name: String?, in table: TableRows, at row: Int) -> Field {
        if let index = table.headings.firstIndex(where: { $0.key.description == name }) {
            let (heading, column) = (table.headings[index], table.dataset.columns[index])
            let drawn = table.drawn(column: index, row: row)
            if drawn.double != nil, !heading.given.isEmpty || column.isWritten {
                return Field(name: name, value: drawn, format: heading.format)
            }
            if heading.series != nil { return Field(name: name, value: drawn) }
            if drawn.string != nil, value.string == nil, value.isScalar { return Field(name: name, value: drawn) }
        }
        let noted = value.double.flatMap { table.records.notations[name ?? ""]?.text(for: $0) }
        let text = noted ?? value.array?.map(\.wholeText).joined(separator: ", ") ?? value.wholeText
        return Field(name: name, value: .string(text.cut(to: String.longestText)), link: value.webLink)
    }
}
