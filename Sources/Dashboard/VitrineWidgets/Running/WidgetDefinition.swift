import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineSupport

/// What the file says about one widget: the keys that all types share, and the type with its own.
package struct WidgetDefinition {
    package let id: Located<String>
    package let type: WidgetType
    package let widget: any Widget
    package let title: String?
    package let size: WidgetSize
    package let staleAfter: Duration?
    let columnOptions: ColumnOptions
    /// How long it must be critical or stale to take the wall over. Nil if it never does.
    package let takeover: Duration?
    /// Empty for a widget that shows what is pushed to its id.
    package let sources: [SourceReference]
    package let fingerprint: JSON

    package init(_ keys: ConfigKeys, registry: Registry) {
        id = keys.required("id", .located(.identifier), "The widget's name in URLs and pushes, unique in the file.")
        (type, widget) = keys.variant(
            registry.widgets.map { $0.variant(sources: registry.sources) }, "The kind of widget.")
        title = keys.optional("title", .text, "Its heading.")
        size = keys.optional("size", .widgetSize, "Columns by rows, from 1x1 to 4x4.") ?? widget.defaultSize
        staleAfter = keys.optional("stale-after", .duration, "The age at which its value is marked as stale.")
        let takesOver = keys.optional("takeover", .bool, "Whether it takes every kiosk over when critical or stale.")
        let delay = keys.optional("for", .duration, "How long it must stay so before it does.")
        if delay != nil && takesOver == nil { keys.reject("for", "it delays a takeover, so it needs takeover: true") }
        takeover = takesOver == true ? delay ?? .zero : nil
        let source = keys.optional(
            "source", .sourceReference(in: registry.sources),
            "A source's name, or a source. Without one it shows what is pushed to its id.")
        if source != nil && !widget.takesSource { keys.reject("source", "this \(type.name) widget takes no source") }
        columnOptions = widget.takesSource ? ColumnOptions(keys) : ColumnOptions()
        sources = source.map { [$0] } ?? widget.sources
        fingerprint = keys.fingerprint
    }

    /// The widget that the `pushed` board makes up for an id.
    package init(id: String, type: WidgetType, widget: any Widget, isShort: Bool) {
        (self.id, self.type, self.widget) = (Located(id), type, widget)
        (title, staleAfter, takeover, columnOptions) = (nil, nil, nil, ColumnOptions())
        size = WidgetSize(columns: widget.defaultSize.columns, rows: isShort ? 1 : widget.defaultSize.rows)
        (sources, fingerprint) = ([], .string(type.name))
    }

    /// The names under which `sources` are in the pool. An inline one's is not a valid id, so it cannot clash.
    package var sourceNames: [String] {
        sources.enumerated().map { index, reference in
            if case .named(let name) = reference { name.value } else { "\(id.value)#\(index + 1)" }
        }
    }
}

package enum SourceReference {
    case named(Located<String>)
    case inline(SourceDefinition, label: String?)

    package var label: String? {
        switch self {
        case .named(let name): name.value
        case .inline(_, let label): label
        }
    }
}

package struct WidgetSize: Equatable {
    package let columns: Int
    package let rows: Int

    package init(columns: Int, rows: Int) { (self.columns, self.rows) = (columns, rows) }
}

extension ConfigValue where Value == SourceReference {
    package static var sourceName: Self { ConfigValue<Located<String>>.located(.identifier).map(SourceReference.named) }

    static func sourceReference(in registry: SourceRegistry) -> Self {
        either(
            scalar: sourceName,
            section: ConfigValue<SourceDefinition>.source(in: registry).map { .inline($0, label: nil) })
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
