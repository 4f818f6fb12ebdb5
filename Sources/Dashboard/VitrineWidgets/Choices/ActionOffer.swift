import VitrineConfig
import VitrineFormats

/// One of a widget's actions, and which fields of a row give it its values.
public struct ActionOffer: Sendable {
    package let action: Located<String>
    package var fields: [ConfigEntry<FieldPath>]

    /// Offers the configuration's action of that name.
    public init(action: Located<String>, fields: [ConfigEntry<FieldPath>] = []) {
        (self.action, self.fields) = (action, fields)
    }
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
    /// The place among those of the row that the page knows by that key. Nil if it could be one of several.
    func place(ofKey key: String) -> Int?
    /// The same for the row that an alert is about.
    func place(ofFinding name: String) -> Int?
    /// What viewers know the row at that place by.
    func label(of place: Int) -> String
}

extension [String] {
    /// Among names that were ``madeUnique``. Namesakes are numbered as they come, so the next reading may swap them.
    func index(ofUnrepeated key: String) -> Int? {
        let base = key.wholeMatch(of: /(?s)(.*) \(\d+\)/).map { String($0.1) }
        return contains("\(key) (2)") || base.map(contains) == true ? nil : firstIndex(of: key)
    }
}
