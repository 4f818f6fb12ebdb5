import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

extension WallDefinition {
    /// Each once, with what its user knows it by. One that takes variables, and that no widget shows, is left out,
    /// since it has no values to be asked with.
    package var fetchableSources: [(name: String, label: String)] {
        let inline = boards.flatMap(\.widgets).flatMap { widget in
            let (id, checks) = (widget.id.value, widget.widget.checks)
            return widget.sourceNames.enumerated().map { index, name in
                let row = index < checks.count ? ": \(checks[index].name.value)" : ""
                return (name: name, label: namedSources[name] == nil ? id + row : name)
            }
        }
        return (plainSourceNames.sorted().map { ($0, $0) } + inline).uniqued(by: \.name)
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
