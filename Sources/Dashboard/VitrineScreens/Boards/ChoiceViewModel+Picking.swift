import VitrineBoards
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineSupport
import VitrineWidgets

// The choice that each picker's Input leads to. An Input that asks for what is not on offer is refused.
extension ChoiceViewModel.State {
    /// Leaves room for a widget's id and its own parameters.
    private static let longestQuery = Route.longest - 400

    /// `{"variable": "host", "values": ["a", "b"]}`
    func choosing(_ json: JSON) throws -> BoardChoice {
        let variable = try variable(in: json)
        let values = try json["values"]?.decode([String].self) ?? []
        guard values.count == 1 || variable.isMultiple && !values.isEmpty else {
            throw WrongValue(expected: "\"values\" with \(variable.isMultiple ? "one or more" : "one") of its options")
        }
        return try setting(variable, to: values)
    }

    /// `{"variable": "host", "value": "a"}`. The last value gives way to All, or else stays.
    func toggling(_ json: JSON) throws -> BoardChoice {
        let (variable, value) = (try variable(in: json), json["value"]?.string ?? "")
        guard variable.isMultiple, value != BoardChoice.all else { return try setting(variable, to: [value]) }
        let chosen = variable.chosen.filter { $0 != BoardChoice.all }
        let values = chosen.contains(value) ? chosen.filter { $0 != value } : chosen + [value]
        return try setting(variable, to: !values.isEmpty ? values : [variable.offersAll ? BoardChoice.all : value])
    }

    /// `{"from": "now-6h", "to": "now"}`
    func settingRange(_ json: JSON, on explorer: Explorer) throws -> BoardChoice {
        guard explorer.hasRange else { throw WrongValue(expected: "no range, since this board has none") }
        let range = try TimeRange(
            from: json["from"]?.wholeText ?? "", to: json["to"]?.wholeText ?? "now", in: explorer.zone)
        try range.checkOrder(at: explorer.clock.now())
        var choice = asked
        (choice.from, choice.to) = (range.from, range.to)
        return try fitting(choice)
    }

    /// The board's own range, or if that is over too, as long a one up to now.
    func live(on explorer: Explorer) -> BoardChoice {
        guard let usual = explorer.defaultRange, case let now = explorer.clock.now() else { return asked }
        let range = usual.pinned(at: now).isPast ? TimeRange(last: usual.length(at: now), in: explorer.zone) : usual
        var choice = asked
        (choice.from, choice.to) = (range.from, range.to)
        return choice
    }

    private func variable(in json: JSON) throws -> ChosenVariable {
        guard let variable = plan.choice[json["variable"]?.string ?? ""], !variable.isHidden else {
            let names = plan.choice.variables.filter { !$0.isHidden }.map(\.name)
            throw WrongValue(expected: "\"variable\" to be one of: \(names.joined(separator: ", "))")
        }
        return variable
    }

    private func setting(_ variable: ChosenVariable, to values: [String]) throws -> BoardChoice {
        if let stray = values.first(where: { !variable.offers($0) }) {
            throw FormatError("\(Suggestion.quoted(stray)) is not on offer for \(variable.title)")
        }
        var choice = asked
        choice.values[variable.name] = values
        return try fitting(choice)
    }

    private func fitting(_ choice: BoardChoice) throws -> BoardChoice {
        guard choice.query.utf8.count > max(Self.longestQuery, asked.query.utf8.count) else { return choice }
        throw FormatError("That many values do not fit in an address; choose fewer, or All")
    }
}
