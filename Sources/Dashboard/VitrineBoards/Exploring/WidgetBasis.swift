import VitrineConfig
import VitrineFormats
import VitrineWidgets

/// What all the copies of one widget have in common, for one choice.
final class WidgetBasis {
    let recipe: WidgetRecipe
    /// The variables that it needs, directly or through others.
    let variables: [ChosenVariable]
    /// The first of them that has no value.
    let lacking: ChosenVariable?
    let boardHasRange: Bool
    let followsBoardRange: Bool
    let range: TimeRange?
    /// Only the part that matters to it, so that unlike choices can share it.
    let choice: BoardChoice
    let values: VariableValues
    /// The variables that its data depends on.
    let subjects: Set<String>
    /// Those that the options of others depend on.
    let parents: Set<String>

    init(_ recipe: WidgetRecipe, repeatedOver repeats: [String], for resolved: ResolvedChoice, on board: BoardVariables)
    {
        let (definition, needed) = (recipe.definition, board.closure(of: recipe.uses.union(repeats)))
        self.recipe = recipe
        variables = resolved.variables.filter { needed.contains($0.name) }
        lacking = variables.first { $0.value == nil }
        boardHasRange = resolved.range != nil
        followsBoardRange = boardHasRange && definition.showsData && definition.ownRange == nil
        let unshifted = followsBoardRange ? resolved.range : definition.ownRange?.value.range(in: board.zone)
        range = definition.shift.flatMap { unshifted?.shifted(by: $0.value) } ?? unshifted
        values = resolved.values.filter { recipe.uses.contains($0.key) }
        subjects = board.closure(of: recipe.dataUses)

        let inAddress = board.closure(of: needed.union(recipe.carries))
        parents = Set(inAddress.flatMap { board.dependencies[$0] ?? [] })
        var choice = resolved.explicit.keeping(inAddress)
        let variablesMayFollowRange = variables.contains { $0.source != nil || $0.definition.isInterval }
        if !followsBoardRange, !variablesMayFollowRange, definition.link == nil {
            (choice.from, choice.to) = (nil, nil)
        }
        self.choice = choice
    }
}
