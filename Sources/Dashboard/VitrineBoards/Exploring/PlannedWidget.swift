import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport
import VitrineWidgets

/// One value of a variable that is repeated over.
typealias Repetition = (name: String, option: VariableOption)

/// One copy of a widget that a choice calls for. It costs little until it is made.
package final class PlannedWidget {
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

    /// What stays the same when only the options behind All change.
    struct Lineage: Hashable {
        let revision: String
        let id: String
        let subject: String
        let range: TimeRange?
    }

    /// The widget's own, followed by `~` and a value for each variable that it is repeated over.
    package let id: String
    package let area: GridArea
    let basis: WidgetBasis
    private let repetitions: [Repetition]

    init(_ basis: WidgetBasis, for repetitions: [Repetition], at area: GridArea) {
        (self.basis, self.repetitions, self.area) = (basis, repetitions, area)
        id = basis.recipe.definition.id.value + repetitions.map(\.option.idSuffix).joined()
    }

    private(set) lazy var key: Key = {
        var (choice, values) = (basis.choice, basis.values)
        for (name, option) in repetitions {
            if values[name] != nil {
                values[name] = basis.variables.first { $0.name == name }?.definition.value(of: [option])
            }
            // With one value in its address, a variable that depends on it would have other options.
            if !basis.parents.contains(name) { choice.values[name] = [option.value] }
        }
        return Key(
            revision: recipe.revision, id: id, choice: choice, values: values, range: basis.range,
            obstacle: lacking?.obstacle, awaited: lacking?.source.map(ObjectIdentifier.init))
    }()

    var lineage: Lineage { Lineage(revision: recipe.revision, id: id, subject: subject, range: basis.range) }
    var recipe: WidgetRecipe { basis.recipe }
    var lacking: ChosenVariable? { basis.lacking }
    package var definition: WidgetDefinition { recipe.definition }
    /// The part of the board's choice that leads to it.
    package var choice: BoardChoice { key.choice }

    /// Nil if the file gives it none.
    package var title: String? { recipe.entry.value.title.map { (try? $0.filled(with: key.values)) ?? $0.value } }

    /// Whether it is that copy, or a copy of that widget.
    package func answers(to id: String) -> Bool { id == self.id || id == definition.id.value }

    /// As ``WidgetCopy`` has it. A widget whose data depends on no variable keeps the history that it had without any.
    private(set) lazy var subject: String = {
        let values = basis.variables.filter { basis.subjects.contains($0.name) }.map { variable in
            let own = repetitions.first { $0.name == variable.name }.map { [$0.option.value] }
            return (variable.name, JSON.array((own ?? variable.chosen.sorted()).map(JSON.string)))
        }
        return definition.id.value + (values.isEmpty ? "" : "~" + JSON.object(JSONObject(values)).digest)
    }()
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
