import VitrineConfig
import VitrineFormats

/// One of a widget's actions, and which fields of a row give it its values.
package struct ActionOffer {
    package let action: Located<String>
    package var fields: [ConfigEntry<FieldPath>] = []
}

extension ConfigValue where Value == ActionOffer {
    static var actionOffer: Self {
        let name = ConfigValue<Located<String>>.located(.identifier)
        let described = section { keys in
            ActionOffer(
                action: keys.required("action", name, "One of the configuration's actions."),
                fields: keys.optional(
                    "variables", .map(of: .fieldPath), "Its variables, each with the field or label that sets it.")
                    ?? [])
        }
        return either(scalar: name.map { ActionOffer(action: $0) }, section: described)
    }
}

/// Content whose rows can have buttons.
protocol OfferedRows {
    var records: Records { get }
    /// The place among those of the row that the page knows by that key.
    func place(ofKey key: String) -> Int?
    /// The same for the row that an alert is about. Nil if it could be one of several.
    func place(ofFinding name: String) -> Int?
}
