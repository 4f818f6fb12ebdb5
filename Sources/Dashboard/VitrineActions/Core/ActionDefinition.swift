import VitrineAccess
import VitrineConfig
import VitrineSupport

/// An action as the configuration describes it.
package struct ActionDefinition {
    /// Its keys, for one set of values.
    struct Keys {
        let performer: any Performer
        let title: String?
        let allowedGroups: Set<String>
        let confirm: String?
        let timeout: Duration
        let refreshed: [Located<String>]

        init(_ keys: ConfigKeys, registry: ActionRegistry) {
            performer = keys.variant(registry.types, "What it does.")
            title = keys.optional("title", .text, "What its buttons say.")
            allowedGroups = keys.allowedGroups("The groups that may run it, besides admins.") ?? []
            confirm = keys.optional(
                "confirm", .text.takingVariables(.prose), "Whether a button asks first, or the warning to ask with.")
            timeout =
                keys.optional(
                    "timeout", .duration(in: .milliseconds(10) ... .seconds(3600)),
                    "How long it may take; 30s if unset.")
                ?? .seconds(30)
            refreshed =
                keys.optional("refresh", .list(of: .located(.identifier), orOne: true), "Sources to fetch afterwards.")
                ?? []
        }
    }

    package let name: String
    /// The variables that each run needs a value for. Anything else that looks like one is a script's own.
    package private(set) var parameters: Set<String> = []

    let template: Templated<Keys>

    /// Reads the configuration's `actions`.
    package static func all(in keys: ConfigKeys, registry: ActionRegistry) -> [ActionDefinition] {
        let action = ConfigValue<Keys>.section { Keys($0, registry: registry) }
        return
            (keys.optional("actions", .map(of: .templated(action), keys: .identifier), "What buttons can run, by name.")
            ?? [])
            .map { ActionDefinition(name: $0.name, template: $0.value) }
    }

    package var title: String { template.value.title ?? name.asTitle }
    package var refreshed: [Located<String>] { template.value.refreshed }
    var needsConfirmation: Bool { template.value.confirm.map { Bool(word: $0) != false } ?? false }

    package func isAllowed(to rights: Rights) -> Bool { rights.isAdmin(orAmong: template.value.allowedGroups) }

    /// Takes stand-ins for what each place that offers it could supply, and reports what would go wrong with any run.
    package mutating func settleParameters(suppliedBy places: [VariableValues]) {
        parameters = template.names.intersection(places.flatMap(\.keys))
        if places.isEmpty { template.check(with: [:], isStrict: true) }
        for values in places where parameters.isSubset(of: values.keys) { template.check(with: values, isStrict: true) }
    }
}
