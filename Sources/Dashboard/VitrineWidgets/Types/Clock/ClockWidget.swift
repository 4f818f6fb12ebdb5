import VitrineConfig
import VitrineJSON

/// The page keeps the time itself, by the server's clock, so this widget sends nothing after its options.
struct ClockWidget: Widget {
    let takesSource = false
    let standingValue: JSON? = [:]
    private let data: JSONObject

    init(_ keys: ConfigKeys) {
        let hours = ConfigValue.choice(among: [("12", true), ("24", false)])
        data = [
            "timezone": JSON(keys.optional("timezone", .timezone, "Its zone, such as Asia/Tokyo.")),
            "hour12": JSON(keys.optional("hours", hours, "12 or 24; as the viewer's language has it if unset.")),
            "seconds": .bool(keys.optional("seconds", .bool, "Whether to show seconds.") ?? false),
        ]
    }

    func content(for value: SourceValue) -> WidgetContent? { WidgetContent(data: data) }
}
