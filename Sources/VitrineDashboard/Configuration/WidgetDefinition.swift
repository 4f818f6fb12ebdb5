import VitrineConfig
import VitrineData
import VitrineJSON

/// What the file says about one widget: the keys that all types share, and the type with its own.
struct WidgetDefinition {
    let id: Located<String>
    let type: String
    let widget: any Widget
    let title: String?
    let size: WidgetSize
    let staleAfter: Duration?
    /// How long it must be critical or stale to take the wall over. Nil if it never does.
    let takeover: Duration?
    /// Empty for a widget that shows what is pushed to its id.
    let sources: [SourceReference]
    let fingerprint: JSON

    init(_ keys: ConfigKeys) {
        id = keys.required("id", .located(.identifier), "The widget's name in URLs and pushes, unique in the file.")
        (type, widget) = keys.variant(widgetTypes, "The kind of widget.")
        title = keys.optional("title", .text, "Its heading.")
        size = keys.optional("size", .widgetSize, "Columns by rows, from 1x1 to 4x4.") ?? widget.defaultSize
        staleAfter = keys.optional("stale-after", .duration, "The age at which its value is marked as stale.")
        let takesOver = keys.optional("takeover", .bool, "Whether it takes every kiosk over when critical or stale.")
        let delay = keys.optional("for", .duration, "How long it must stay so before it does.")
        if delay != nil && takesOver == nil { keys.reject("for", "it delays a takeover, so it needs takeover: true") }
        takeover = takesOver == true ? delay ?? .zero : nil
        let source = keys.optional(
            "source", .sourceReference, "A source's name, or a source. Without one it shows what is pushed to its id.")
        if source != nil && !widget.takesSource { keys.reject("source", "this \(type) widget takes no source") }
        sources = source.map { [$0] } ?? widget.sources
        fingerprint = keys.fingerprint
    }

    /// The widget that the `pushed` board makes up for an id.
    init(id: String, type: String, widget: any Widget, isShort: Bool) {
        self.id = Located(id)
        self.type = type
        self.widget = widget
        (title, staleAfter, takeover) = (nil, nil, nil)
        size = WidgetSize(columns: widget.defaultSize.columns, rows: isShort ? 1 : widget.defaultSize.rows)
        (sources, fingerprint) = ([], .string(type))
    }

    /// The names under which `sources` are in the pool. An inline one's is not a valid id, so it cannot clash.
    var sourceNames: [String] {
        sources.enumerated().map { index, reference in
            if case .named(let name) = reference { name.value } else { "\(id.value)#\(index + 1)" }
        }
    }
}

enum SourceReference {
    case named(Located<String>)
    case inline(SourceDefinition, label: String?)

    var label: String? {
        switch self {
        case .named(let name): name.value
        case .inline(_, let label): label
        }
    }
}

struct WidgetSize: Equatable {
    let columns: Int
    let rows: Int
}

extension ConfigValue where Value == SourceDefinition {
    static var source: Self { section(SourceDefinition.init).defined(as: "source") }
}

extension ConfigValue where Value == SourceReference {
    static var sourceName: Self { ConfigValue<Located<String>>.located(.identifier).map(SourceReference.named) }

    static var sourceReference: Self {
        either(scalar: sourceName, section: ConfigValue<SourceDefinition>.source.map { .inline($0, label: nil) })
    }
}

extension ConfigValue where Value == WidgetSize {
    static var widgetSize: Self {
        parsed(placeholder: WidgetSize(columns: 1, rows: 1), expecting: "columns by rows, from 1x1 to 4x4") { text in
            let sides = text.lowercased().split(omittingEmptySubsequences: false) { "x×".contains($0) }
                .map { Int($0.stripped) ?? 0 }
            guard sides.count == 2, sides.allSatisfy((1...4).contains) else { return nil }
            return WidgetSize(columns: sides[0], rows: sides[1])
        }
    }
}
