import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineWidgets

/// What all the copies of one widget are made from.
final class WidgetRecipe {
    let entry: Templated<WidgetEntry>
    let size: WidgetSize
    let coarseSize: WidgetSize?
    let area: GridArea?
    /// The variables that it names, and those of them that its data depends on.
    let uses: Set<String>
    let dataUses: Set<String>
    /// The variables that its rows take along to the board that they open.
    let carries: Set<String>
    let keepsLink: Bool
    let sources: NamedSources
    /// The same after a reload, unless its copies have to be made again.
    let revision: String

    init(_ entry: Templated<WidgetEntry>, on board: BoardDefinition, of wall: WallDefinition) {
        let (widget, sources) = (entry.value.definition, wall.namedSources)
        (self.entry, self.sources) = (entry, sources)
        (size, area) = (entry.value.size(on: board.grid), entry.value.area(on: board.grid))
        coarseSize = board.grid == .usual ? nil : Grid.usual.size(like: size, on: board.grid)
        uses = board.variables(among: entry.names(outside: ["repeat"]), orIn: widget.sources, of: sources)
            .union(board.variables(takenBy: widget.actions, among: wall.actions))
        dataUses = board.variables(
            among: entry.names(outside: WidgetDefinition.keysForPeople), orIn: widget.sources, of: sources)
        keepsLink = wall.mayLink(from: board, by: widget.link)
        let target = wall.boards.first { $0.id == widget.link?.board }
        carries = board.variableNames.intersection(target?.variableNames ?? [])
        let surroundings =
            [board.id.value, wall.timezone ?? "", "\(board.grid)", "\(board.range != nil)", "\(keepsLink)"]
            + (wall.locale.map { ["\($0.firstWeekday)"] } ?? []) + carries.sorted() + uses.sorted()
            + sources.templates(of: widget.sources).map(\.value.storageKey)
        revision = JSON.array([widget.fingerprint] + surroundings.map(JSON.string)).digest
    }

    var definition: WidgetDefinition { entry.value.definition }
}
