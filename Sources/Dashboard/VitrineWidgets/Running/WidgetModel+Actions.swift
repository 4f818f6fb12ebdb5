import VitrineActions
import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

/// How a viewer names the row that an action is for.
package enum RowName {
    /// As the page has it.
    case key(String)
    /// As an alert has it.
    case finding(String)

    fileprivate var text: String {
        switch self {
        case .key(let text), .finding(let text): text
        }
    }
}

// What a widget has on offer for its actions.
extension WidgetModel {
    private var actions: Actions { context.services.actions }

    /// Its actions, with their latest runs.
    package var actionReports: [JSON] { definition.actions.compactMap { report(on: $0) } }

    package func report(on offer: ActionOffer) -> JSON? { actions.report(on: offer.action.value, at: place(of: offer)) }

    /// The values come from its board's choice and from its own data. A viewer only says which row.
    package func order(_ name: String, for row: RowName?) throws -> ActionOrder {
        guard let offer = definition.actions.first(where: { $0.action.value == name }) else {
            throw WidgetError("The widget \(id) offers no action \(Suggestion.quoted(name)).")
        }
        guard !feed.isBlocked else { throw WidgetError("The widget's variables have no values just now.") }
        var values = chosenValues(for: offer)
        var subjects = values.sorted { $0.key < $1.key }.map { "\($0.asTitle) \($1.text)" }
        if !offer.fields.isEmpty {
            let (records, label) = try find(row)
            subjects.append(label)
            for field in offer.fields {
                var value = VariableValue([try records.labels(at: field.value)[0].text ?? ""])
                value.isFixed = false
                values[field.name] = value
            }
        }
        // To many a program, nothing means everything.
        if let blank = values.filter({ $1.joined.stripped.isEmpty }).keys.min() {
            throw WidgetError("There is no value for $\(blank) here.")
        }
        return ActionOrder(
            name, values: values, place: place(of: offer), row: offer.fields.isEmpty ? nil : row?.text, about: subjects)
    }

    /// Binds the Output `actions`, if it has any.
    func showActions(on scene: Scene) {
        guard !definition.actions.isEmpty else { return }
        let reports = scene.isVisible.whileTrue { [weak self, actions] in
            actions.changes.startWith(()).compactMap { self?.actionReports }
        }
        scene.output("actions", reports)
    }

    private func chosenValues(for offer: ActionOffer) -> VariableValues {
        let wanted = actions[offer.action.value]?.parameters.subtracting(offer.fields.map(\.name)) ?? []
        return (context.copy?.values ?? [:]).filter { wanted.contains($0.key) }
    }

    /// Rows differ from one choice to the next, and a share link may be fixed to one.
    private func place(of offer: ActionOffer) -> String {
        let chosen = chosenValues(for: offer).sorted { $0.key < $1.key }.map(\.value.json)
        return JSON.array([.string(offer.fields.isEmpty ? definition.id.value : historyID)] + chosen).digest
    }

    private func find(_ row: RowName?) throws -> (Records, label: String) {
        guard let row else { throw WidgetError("That action is for one of the widget's rows; say which.") }
        let content = state.reading.isSample ? nil : state.presentation?.content
        if let rows = content as? any OfferedRows {
            let place = if case .key = row { rows.place(ofKey: row.text) } else { rows.place(ofFinding: row.text) }
            if let place { return (rows.records.keeping([place]), rows.label(of: place)) }
        } else if content != nil, state.verdict?.findings.count(where: { $0.name == row.text }) == 1 {
            return (Records([["name": .string(row.text)]], zone: context.zone), row.text)
        }
        throw WidgetError("That row is not on offer: it has gone, or several have its name.")
    }
}
