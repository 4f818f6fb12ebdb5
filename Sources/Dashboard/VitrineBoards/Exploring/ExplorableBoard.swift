import VitrineConfig
import VitrineFormats
import VitrineWidgets

/// A board's definition, with all that is the same for every choice worked out.
struct ExplorableBoard {
    let definition: BoardDefinition
    let variables: BoardVariables
    /// By section.
    let recipes: [[WidgetRecipe]]
    let widgetIDs: [String]

    init(_ definition: BoardDefinition, of wall: WallDefinition, zone: Zone) {
        (self.definition, widgetIDs) = (definition, definition.widgets.map(\.id.value))
        variables = BoardVariables(of: definition, sources: wall.namedSources, zone: zone)
        recipes = definition.sections.map { $0.widgets.map { WidgetRecipe($0, on: definition, of: wall) } }
    }
}
