import VitrineConfig
import VitrineFormats

/// A silence that returns each week.
struct MaintenanceWindow {
    let widgets: [Located<String>]
    let hours: WeeklyHours
    let reason: String

    init(_ keys: ConfigKeys) {
        let pattern = ConfigValue<String>.parsed(placeholder: "*", expecting: "an id, or a pattern such as \"db-*\"") {
            Silence.isPattern($0) ? $0 : nil
        }
        widgets =
            keys.optional(
                "widgets", .list(of: .located(pattern), orOne: true),
                "Ids, in which * stands for anything; all widgets if unset.") ?? [Located("*")]
        hours = WeeklyHours(keys)
        reason = keys.optional("reason", .text, "What the Alerts tab says of it.") ?? "Maintenance"
    }
}
