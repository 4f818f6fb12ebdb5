import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct TextWidget: Widget {
    let standingValue: JSON?
    let thresholds: Thresholds
    private let path: FieldPath?
    private let isMarkdown: Bool

    init(_ keys: ConfigKeys) {
        standingValue = keys.optional("text", .text, "What to show until something is pushed.").map(JSON.string)
        path = keys.optional("value", .fieldPath, "The field to show.")
        isMarkdown = keys.optional("markdown", .bool, "Whether to read the text as Markdown; true if unset.") ?? true
        thresholds = Thresholds(keys)
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        let json = value.json
        let picked = json == standingValue ? nil : try path?.value(in: json)
        let shown = picked ?? json.first(of: "text", "value") ?? (value.isPushed ? standingValue : nil) ?? json
        // Structured data is shown as it is, since Markdown would eat its punctuation.
        let text = Self.written(shown).cut(to: String.longestText)
        guard !text.stripped.isEmpty else { return nil }
        let data: JSONObject = [
            "text": .string(text), "nodes": isMarkdown && shown.string != nil ? Self.nodes(for: text) : nil,
            "caption": value.caption(or: nil),
        ]
        return WidgetContent(data: data, level: max(thresholds.level(of: shown), value.ownLevel))
    }

    /// Indenting can make a value a hundred times as long, so one that will be cut anyway stays compact.
    private static func written(_ value: JSON) -> String {
        let compact = value.wholeText
        return value.isScalar || compact.utf8.count > String.longestText ? compact : value.prettyText
    }

    /// Null for text without markup, which the page can show larger and which then travels only once.
    private static func nodes(for text: String) -> JSON {
        let nodes = Markdown.tree(text)
        return nodes == [["tag": "p", "children": [.string(text.stripped)]]] ? nil : nodes
    }
}
