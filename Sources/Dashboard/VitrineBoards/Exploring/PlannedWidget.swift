import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// One copy of a widget that a choice calls for. It costs nothing until it is made.
package struct PlannedWidget {
    /// All that sets it apart. Choices that agree on this share one running widget.
    struct Key: Hashable {
        let revision: String
        let id: String
        let choice: BoardChoice
        let values: VariableValues
        let range: TimeRange?
        let obstacle: String?
        let awaited: ObjectIdentifier?

        // All of a variable can be thousands of values.
        func hash(into hasher: inout Hasher) {
            hasher.combine(id)
            hasher.combine(choice)
        }
    }

    package let area: GridArea
    let recipe: WidgetRecipe
    let key: Key
    /// A variable that it needs and that has no value, if there is one.
    let lacking: ChosenVariable?
    let boardHasRange: Bool
    let followsBoardRange: Bool
    /// What its data depends on, as an address would have it.
    private let subject: [String: [String]]

    /// `repeated` has the value that this copy stands for, of each variable that it is repeated over.
    init(
        _ recipe: WidgetRecipe, repeated: [(name: String, option: VariableOption?)], at area: GridArea,
        for resolved: ResolvedChoice, on board: BoardVariables
    ) {
        (self.recipe, self.area) = (recipe, area)
        let definition = recipe.definition
        let needed = board.closure(of: recipe.uses.union(repeated.map(\.name)))
        let variables = resolved.variables.filter { needed.contains($0.name) }
        lacking = variables.first { $0.value == nil }
        boardHasRange = resolved.range != nil
        followsBoardRange = boardHasRange && definition.showsData && definition.ownRange == nil

        var (choice, values) = (
            resolved.explicit.keeping(board.closure(of: needed.union(recipe.carries))), resolved.values
        )
        var subject = Dictionary(variables.map { ($0.name, $0.chosen) }) { first, _ in first }
        for case let (name, option?) in repeated {
            values[name] = resolved[name]?.definition.value(of: [option])
            subject[name] = [option.value]
            // With one value in its address, a variable that depends on it would have other options.
            if !needed.contains(where: { board.dependencies[$0]?.contains(name) == true }) {
                choice.values[name] = [option.value]
            }
        }
        let variablesMayFollowRange = variables.contains { $0.source != nil || $0.definition.isInterval }
        if !followsBoardRange, !variablesMayFollowRange, definition.link == nil {
            (choice.from, choice.to) = (nil, nil)
        }
        let dataNeeds = board.closure(of: recipe.dataUses)
        self.subject = subject.filter { dataNeeds.contains($0.key) }
        key = Key(
            revision: recipe.revision, id: definition.id.value + repeated.map { $0.option?.idSuffix ?? "" }.joined(),
            choice: choice, values: values.filter { recipe.uses.contains($0.key) },
            range: followsBoardRange
                ? resolved.range : definition.ownRange?.value.map { TimeRange(last: $0, in: board.zone) },
            obstacle: lacking?.obstacle, awaited: lacking?.source.map(ObjectIdentifier.init))
    }

    /// The widget's own id, followed by `~` and a value for each variable that it is repeated over.
    package var id: String { key.id }
    package var definition: WidgetDefinition { recipe.definition }
    /// The part of the board's choice that leads to it.
    package var choice: BoardChoice { key.choice }

    /// Nil if the file gives it none.
    package var title: String? { recipe.entry.value.title.map { (try? $0.filled(with: key.values)) ?? $0.value } }

    /// Whether it is that copy, or a copy of that widget.
    package func answers(to id: String) -> Bool { id == key.id || id == definition.id.value }

    /// A widget whose data depends on no variable keeps the history that it had before its board had any.
    var historyID: String {
        guard !subject.isEmpty else { return definition.id.value }
        let values = subject.map { ($0.key, JSON.array($0.value.sorted().map(JSON.string))) }
        return "\(definition.id.value)~\(JSON.object(JSONObject(values)).digest)"
    }
}

extension VariableOption {
    /// Safe in a path and in a list of ids, and different for each value.
    var idSuffix: String {
        guard value.utf8.count > 64 || PercentCoding.encode(value, keeping: ":") != value || value.contains("~") else {
            return "~" + value
        }
        let plain = value.unicodeScalars.filter { $0.isASCII && $0.properties.isIDContinue }.prefix(32)
        return "~\(String(String.UnicodeScalarView(plain)))-\(JSON.string(value).digest.prefix(12))"
    }
}
