import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// The page keeps the time itself, by the server's clock, so this widget sends nothing after its options.
struct ClockWidget: Widget, Presenter, WidgetContent {
    let takesSource = false
    let standingValue: JSON? = [:]
    private let timezone: String?
    private let hasTwelveHours: Bool?
    private let showsSeconds: Bool

    init(_ keys: ConfigKeys) {
        let hours = ConfigValue.choice(among: [("12", true), ("24", false)])
        timezone = keys.optional("timezone", .timezone, "Its zone, such as Asia/Tokyo.")
        hasTwelveHours = keys.optional("hours", hours, "12 or 24; as the viewer's language has it if unset.")
        showsSeconds = keys.optional("seconds", .bool, "Whether to show seconds.") ?? false
    }

    var json: JSONObject {
        ["timezone": JSON(timezone), "hour12": JSON(hasTwelveHours), "seconds": .bool(showsSeconds)]
    }

    func select(from value: SourceValue) -> Dataset? { Dataset(names: [], value: Column("value", .text, [])) }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? { Presentation(self) }
}
