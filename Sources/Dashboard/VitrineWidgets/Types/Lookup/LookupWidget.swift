import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct LookupWidget: Widget, Presenter {
    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let isWellWhenEmpty = true
    let key: FieldPath
    let count: Sentence
    let countOfOne: Sentence
    let found: Sentence?
    let missing: String
    let blank: String
    private let rows: FieldPath?
    private let placeholder: String

    init(_ keys: ConfigKeys) {
        let sentence = ConfigValue.text.map(Sentence.init)
        rows = keys.optional("rows", .fieldPath, "The field that holds the list.")
        key = keys.optional("key", .fieldPath, "The field that a query must equal; id if unset.") ?? FieldPath("id")
        placeholder = keys.optional("placeholder", .text, "The hint in the search box.") ?? "Search"
        let counted = keys.optional("count", sentence, "Says how many rows there are, with {count}.")
        count = counted ?? Sentence("{count} entries")
        countOfOne = keys.optional("count-one", sentence, "The same for one row.") ?? counted ?? Sentence("1 entry")
        found = keys.optional("found", sentence, "Describes a match, with its fields as {name}.")
        missing = keys.optional("missing", .text, "What it says when nothing matches.") ?? "Not found"
        blank = keys.optional("blank", .text, "What it says before anything is typed.") ?? "---"
    }

    func select(from value: SourceValue) throws -> Dataset? {
        guard let records = try value.records(at: rows) else { return nil }
        for path in [key] + (found?.fields ?? []) { try records.check(path) }
        let answers = records.rows.map { Cell.text(answer(for: $0, in: records)) }
        let columns = [records.column(key, for: .labels).shown(as: "name"), Column("value", .text, answers)]
        return Dataset(columns)
    }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? {
        let entries = zip(dataset.names.cells, dataset.values.cells).compactMap { key, answer in
            key.text.map { (LookupContent.folded($0), answer.text ?? "") }
        }
        let answers = Dictionary(entries) { first, _ in first }
        return Presentation(LookupContent(placeholder: placeholder, count: dataset.rows.count, answers: answers))
    }

    private func answer(for row: JSON, in records: Records) -> String {
        found?.filled(from: row, notations: records.notations)
            ?? (row.first(of: "name", "title", "label") ?? row).displayText
    }

    var screens: any WidgetScreens { LookupScreens(lookup: self) }
}

struct LookupContent: WidgetContent {
    let placeholder: String
    let count: Int
    /// By their folded keys. They stay on the server.
    let answers: [String: String]

    var json: JSONObject { ["placeholder": .string(placeholder), "rows": .integer(count)] }

    static func folded(_ key: String) -> String { key.stripped.lowercased() }
}

private struct LookupScreens: WidgetScreens {
    let lookup: LookupWidget

    func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene {
        let scene = Scene(extending: shown.scene)
        let viewModel = LookupViewModel(
            lookup: lookup, entries: shown.states.map { $0.content(as: LookupContent.self) })
        let output = viewModel.transform(input: .init(find: scene.input("find", as: String.self)))
        scene.output("countInfo", output.countInfo)
        scene.output("found", output.found)
        return scene
    }
}
