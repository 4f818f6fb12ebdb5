import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSources
import VitrineWidgets

extension WallDefinition {
    /// In the order of their names. One that takes variables, and that no widget shows, has no values to be asked with.
    package var fetchableSources: [(name: String, definition: SourceDefinition)] {
        let names = plainSourceNames.union(boards.flatMap(\.widgets).flatMap(\.sourceNames))
        return sources.filter { names.contains($0.key) }.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
    }

    /// One of ``sources`` as the first widget that uses it would fetch it for that choice. The variables' own sources
    /// are run in `pool`.
    package func source(named name: String, for choice: BoardChoice, in pool: SourcePool, zone: Zone)
        -> Single<SourceDefinition>
    {
        for board in boards where board.isExplorable {
            for entry in board.entries {
                guard let index = entry.value.definition.sourceNames.firstIndex(of: name) else { continue }
                let variables = BoardVariables(of: board, sources: namedSources, zone: zone)
                let live = LiveChoice(
                    choice, isStrict: false, on: variables, lists: OptionLists(sources: pool, store: nil))
                let (recipe, demand) = (WidgetRecipe(entry, on: board, of: self), live.keepFresh())
                return live.resolved.filter(\.isSettled).take(1).asSingle()
                    .do(onDispose: { withExtendedLifetime(live) { demand.dispose() } })
                    .map { resolved in
                        let area = GridArea(column: 0, row: 0, size: recipe.size)
                        let planned = PlannedWidget(
                            WidgetBasis(recipe, repeatedOver: [], for: resolved, on: variables), for: [], at: area)
                        if let fault = resolved.refusals.first ?? planned.lacking?.obstacle { throw SourceError(fault) }
                        return try planned.filled().sources[index]
                    }
            }
        }
        return sources[name].map(Single.just) ?? .error(SourceError("There is no such source."))
    }
}
