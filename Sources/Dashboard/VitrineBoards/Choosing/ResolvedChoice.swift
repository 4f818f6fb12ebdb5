import VitrineConfig
import VitrineFormats
import VitrineWidgets

/// What a choice comes to, with the options that there are now.
package struct ResolvedChoice {
    /// In the file's order.
    package internal(set) var variables: [ChosenVariable] = []
    package internal(set) var range: TimeRange?
    /// Whether that is the board's own.
    var hasDefaultRange = true
    /// What was asked for and cannot be had, other than variables' values, as clauses.
    var otherRefusals: [String] = []

    package subscript(name: String) -> ChosenVariable? { variables.first { $0.name == name } }

    /// Whether no variable is waiting for its source.
    package var isSettled: Bool { !variables.contains(where: \.isAwaited) }

    /// All that was asked for and cannot be had, as clauses.
    package var refusals: [String] { variables.compactMap(\.refusal) + otherRefusals }

    /// The same for the page, with what is shown in its place.
    package var refusalNotices: [String] {
        variables.compactMap { $0.refusal.map($0.notice) } + otherRefusals.map { "\($0), so it is ignored." }
    }

    /// What is wrong with the options themselves.
    package var troubles: [String] {
        variables.flatMap { [$0.trouble, $0.missingDefault.map($0.notice)] }.compactMap { $0 }
    }

    /// The address that gives just this, whatever becomes the default.
    package var explicit: BoardChoice {
        var choice = BoardChoice()
        for variable in variables where !variable.definition.isConstant && !variable.chosen.isEmpty {
            choice.values[variable.name] = variable.chosen
        }
        if !hasDefaultRange { (choice.from, choice.to) = (range?.from, range?.to) }
        return choice
    }

    /// What was asked for, without all that was refused.
    package func accepted(of asked: BoardChoice) -> BoardChoice {
        var choice = asked.keeping(Set(variables.map(\.name)))
        for variable in variables where variable.refusal != nil {
            choice.values[variable.name] = variable.accepted.isEmpty ? nil : variable.accepted
        }
        if (asked.from ?? range?.from) != range?.from || (asked.to ?? range?.to) != range?.to {
            (choice.from, choice.to) = (nil, nil)
        }
        return choice
    }

    /// A variable that has none gets a stand-in, which is good for a title and nothing else.
    var values: VariableValues {
        let pairs = variables.map { variable in
            var blank = VariableValue(["1"], text: "…")
            blank.isStandIn = true
            return (variable.name, variable.value ?? blank)
        }
        return Dictionary(pairs) { first, _ in first }
    }
}

extension ChosenVariable {
    fileprivate func notice(of clause: String) -> String {
        value.map { "\(clause), so this shows \($0.text)." } ?? "\(clause)."
    }
}
