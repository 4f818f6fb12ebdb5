import VitrineConfig
import VitrineWidgets

/// A board's widgets under one heading, or those that come before any.
struct SectionDefinition {
    /// Nil for widgets under no heading.
    let title: Templated<String>?
    let repeatsOver: Located<String>?
    let isCollapsed: Bool
    let widgets: [Templated<WidgetEntry>]

    init(_ keys: ConfigKeys, registry: Registry) {
        title = keys.optional("title", .title, "Its heading.")
        repeatsOver = keys.repeatsOver
        isCollapsed = keys.optional("collapsed", .bool, "Whether it is closed at first.") ?? false
        if isCollapsed, !keys.has("title") { keys.reject("collapsed", "it needs a \"title\" by which to open it") }
        widgets = keys.widgets(in: registry)
    }

    init(untitled widgets: [Templated<WidgetEntry>]) {
        (title, repeatsOver, isCollapsed, self.widgets) = (nil, nil, false, widgets)
    }
}

/// A widget, with the keys that are its board's business.
struct WidgetEntry {
    let definition: WidgetDefinition
    /// Apart from the rest, so that a copy can be named without being made.
    let title: Templated<String>?
    let position: Located<(column: Int, row: Int)>?
    let repeatsOver: Located<String>?
    /// How many of its copies share its width.
    let copiesPerRow: Int?

    init(_ keys: ConfigKeys, registry: Registry) {
        definition = WidgetDefinition(keys, registry: registry)
        title = keys.optional("title", .title, "Its heading.")
        let cell = ConfigValue<[Int]>.list(of: .integer(in: 0...10_000))
            .map(placeholder: (column: 0, row: 0)) { numbers in
                guard numbers.count == 2 else { throw ConfigFault("expected a column and a row, such as [0, 0]") }
                return (column: numbers[0], row: numbers[1])
            }
        position = keys.optional("at", .located(cell), "Its column and row, from 0; the first free place if unset.")
        repeatsOver = keys.repeatsOver
        copiesPerRow = keys.optional("per-row", .integer(in: 1...24), "Makes up to that many copies share its width.")
        if copiesPerRow != nil, !keys.has("repeat") || !keys.has("at") {
            keys.reject("per-row", "it needs \"repeat\" and \"at\" beside it")
        }
    }

    func size(on grid: Grid) -> WidgetSize {
        definition.givenSize?.value ?? grid.size(like: definition.size, on: .usual)
    }

    func area(on grid: Grid) -> GridArea? {
        position.map { GridArea(column: $0.value.column, row: $0.value.row, size: size(on: grid)) }
    }
}

extension ConfigKeys {
    func widgets(in registry: Registry) -> [Templated<WidgetEntry>] {
        let entry = ConfigValue<WidgetEntry>.section { WidgetEntry($0, registry: registry) }.defined(as: "widget")
        return optional("widgets", .list(of: .templated(entry)), "Its widgets, in order.") ?? []
    }

    fileprivate var repeatsOver: Located<String>? {
        optional("repeat", .located(.text), "A variable. There is a copy for each of its chosen values.")?
            .map { String($0.trimmingPrefix("$")) }
    }
}

extension ConfigValue where Value == Templated<String> {
    static var title: Self { templated(.text.takingVariables(.prose)) }
}
