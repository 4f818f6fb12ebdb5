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
    package var title: String?
    package let givenSize: Located<WidgetSize>?
    /// A board with a finer grid makes the default larger.
    package var size: WidgetSize
    /// On such a board, the nearest size on the usual grid, for a phone or an embed.
    package var coarseSize: WidgetSize?
    /// The range that it keeps in place of its board's, which may be none at all.
    package let ownRange: Located<OwnRange>?
    /// How much earlier than that range, or than the board's, it looks.
    package private(set) var shift: Located<String>?
    /// Whether the file says if it is recorded, rather than leaving that to the default.
    package let decidesHistory: Bool
    let filter: RowFilter
    package private(set) var transform = Transform()
    package private(set) var notes = WidgetNotes()
    package var link: BoardLink?
    package private(set) var actions: [ActionOffer] = []
    package let staleAfter: Duration?
    let columnOptions: ColumnOptions
    /// Nil if it has none.
    package let alerts: AlertRule?
    /// Empty for a widget that shows what is pushed to its id.
    package let sources: [SourceReference]
    package let fingerprint: JSON

    package init(_ keys: ConfigKeys, registry: Registry) {
        id = keys.required("id", .located(.identifier), "The widget's name in URLs and pushes, unique in the file.")
        (type, widget) = keys.variant(
            registry.widgets.map { $0.variant(sources: registry.sources) }, "The kind of widget.")
        title = keys.optional("title", .text.takingVariables(.prose), "Its heading.")
        givenSize = keys.optional("size", .located(.widgetSize), "Columns by rows, such as 2x1.")
        size = givenSize?.value ?? widget.defaultSize
        decidesHistory = keys.has("history")
        staleAfter = keys.optional("stale-after", .duration, "The age at which its value is marked as stale.")
        alerts = AlertRule(keys)
        let source = keys.optional(
            "source", .sourceReference(in: registry.sources),
            "A source's name, or a source. Without one it shows what is pushed to its id.")
        if source != nil && !widget.takesSource { keys.reject("source", "this \(type.name) widget takes no source") }
        columnOptions = widget.takesSource ? ColumnOptions(keys) : ColumnOptions()
        sources = source.map { [$0] } ?? widget.sources
        let showsData = widget.takesSource || !sources.isEmpty
        filter = showsData ? RowFilter(keys) : RowFilter()
        ownRange =
            showsData
            ? keys.optional("range", .located(.ownRange), "How far back it looks, whatever the board's range; or none.")
            : nil
        if showsData {
            shift = keys.optional("shift", .located(.shift), "How much earlier than the range it looks, such as 1d.")
            transform = Transform(keys)
        }
        notes = WidgetNotes(keys, checks: widget.checks)
        link =
            widget.linksRows
            ? keys.optional("opens", .section(BoardLink.init), "The board that each row or series opens.") : nil
        let offers =
            showsData
            ? keys.optional(
                "actions", .list(of: .actionOffer, orOne: true), "Buttons for each of its rows and each of its alerts.")
            : nil
        actions = offers ?? [widget.ownAction].compactMap(\.self)
        if offers != nil, !widget.offersRows, alerts == nil {
            keys.reject(
                "actions", "a \(type.name) widget has them only on its alerts, so it needs \"notify\" or takeover: true"
            )
        }
        keys.requireUnique(actions.map(\.action), called: "action")
        fingerprint = keys.fingerprint
    }

    /// The widget that the `pushed` board makes up for an id.
    package init(id: String, type: WidgetType, widget: any Widget, isShort: Bool) {
        (self.id, self.type, self.widget) = (Located(id), type, widget)
        (title, staleAfter, alerts, columnOptions) = (nil, nil, nil, ColumnOptions())
        (givenSize, ownRange, decidesHistory, filter) = (nil, nil, false, RowFilter())
        size = WidgetSize(columns: widget.defaultSize.columns, rows: isShort ? 1 : widget.defaultSize.rows)
        (sources, fingerprint) = ([], .string(type.name))
    }

    /// Whether it is given anything to show, by a source or by pushes.
    package var showsData: Bool { widget.takesSource || !sources.isEmpty }

    /// The names under which `sources` are in the pool. An inline one's is not a valid id, so it cannot clash.
    package var sourceNames: [String] {
        sources.enumerated().map { index, reference in
            if case .named(let name) = reference { name.value } else { "\(id.value)#\(index + 1)" }
        }
    }
}
