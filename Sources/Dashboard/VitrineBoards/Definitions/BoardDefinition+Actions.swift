import VitrineActions
import VitrineConfig
import VitrineWidgets

extension [ActionDefinition] {
    /// Works out which variables each takes, and refuses a button that could not supply them all.
    mutating func settle(with boards: [BoardDefinition], _ keys: ConfigKeys) {
        let places = boards.flatMap { board in
            board.widgets.flatMap(\.actions).map { (offer: $0, values: board.standIns(for: $0)) }
        }
        for place in places { keys.require(place.offer.action, among: map(\.name), called: "action") }
        for index in indices {
            let own = places.filter { $0.offer.action.value == self[index].name }
            self[index].settleParameters(suppliedBy: own.map(\.values))
            let (name, parameters) = (self[index].name, self[index].parameters)
            for (offer, values) in own {
                if let lacking = parameters.subtracting(values.keys).min() {
                    keys.reject(
                        offer.action,
                        "\(name) takes $\(lacking), which neither this board's variables nor these give it")
                }
                for field in offer.fields where !parameters.contains(field.name) {
                    keys.reject(field.key, "the action \(name) has no $\(field.name) in it")
                }
            }
        }
    }
}

extension BoardDefinition {
    /// Those of its variables that a widget's actions take.
    func variables(takenBy offers: [ActionOffer], among actions: [ActionDefinition]) -> Set<String> {
        let taken = offers.flatMap { offer in
            actions.first { $0.name == offer.action.value }?.parameters.subtracting(offer.fields.map(\.name)) ?? []
        }
        return variableNames.intersection(taken)
    }

    fileprivate func standIns(for offer: ActionOffer) -> VariableValues {
        var ofRow = VariableValue(["1"], text: "…")
        (ofRow.isFixed, ofRow.isStandIn) = (false, true)
        return standIns.merging(offer.fields.map { ($0.name, ofRow) }) { $1 }
    }
}
