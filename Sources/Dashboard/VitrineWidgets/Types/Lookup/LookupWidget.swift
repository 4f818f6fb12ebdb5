import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineJSON

struct LookupWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 1)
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

    func content(for value: SourceValue) throws -> WidgetContent? {
        guard let rows = try value.rows(at: rows) else { return nil }
        for path in [key] + (found?.fields ?? []) { _ = try path.values(in: Array(rows.prefix(100))) }
        return WidgetContent(data: ["placeholder": .string(placeholder), "rows": .integer(rows.count)], rows: rows)
    }

    var screens: any WidgetScreens { LookupScreens(lookup: self) }
}

private struct LookupScreens: WidgetScreens {
    let lookup: LookupWidget

    func scene(for shown: WidgetModel, in coordinator: WidgetCoordinator) -> Scene {
        let scene = Scene(extending: shown.scene)
        let viewModel = LookupViewModel(lookup: lookup, rows: shown.states.map { $0.content?.rows })
        let output = viewModel.transform(input: .init(find: scene.input("find", as: String.self)))
        scene.output("countInfo", output.countInfo)
        scene.output("found", output.found)
        return scene
    }
}
