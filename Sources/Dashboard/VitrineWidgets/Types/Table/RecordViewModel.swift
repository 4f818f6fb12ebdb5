import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport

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
            fields: row.map { .array(fields(of: $0 ?? [:], named: nil, atMost: Self.mostFields)) }.startWith(nil))
    }

    /// That of the table's column for a field, if it has a unit or the like. Other numbers may be ids, and stay as given.
    private func format(of name: String?) -> JSON? {
        let column = model.state.content?.data["columns"]?.array?.first { $0["key"]?.string == name }
        return column?["format"].flatMap { $0 == [:] ? .none : $0 }
    }

    private func fields(of value: JSON, named name: String?, atMost limit: Int) -> [JSON] {
        guard let object = value.object else {
            if value.double != nil, let format = format(of: name) {
                return [["name": JSON(name), "value": value, "format": format, "link": nil]]
            }
            let text = value.array?.map(\.wholeText).joined(separator: ", ") ?? value.wholeText
            return [
                [
                    "name": JSON(name), "value": .string(text.cut(to: String.longestText)), "format": nil,
                    "link": JSON(value.webLink),
                ]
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
