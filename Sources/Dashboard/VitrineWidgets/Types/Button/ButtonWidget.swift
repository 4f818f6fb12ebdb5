import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Runs an action. Its title and its latest run come in the Output `actions`, as those of a row's buttons do.
struct ButtonWidget: Widget, Presenter, WidgetContent {
    let takesSource = false
    let standingValue: JSON? = [:]

    private let action: Located<String>
    private let caption: String?

    init(_ keys: ConfigKeys) {
        action = keys.required("action", .located(.identifier), "One of the configuration's actions.")
        caption = keys.caption
    }

    var ownAction: ActionOffer? { ActionOffer(action: action) }

    var json: JSONObject { ["action": .string(action.value), "caption": JSON(caption)] }

    func select(from value: SourceValue) -> Dataset? { Dataset(names: [], value: Column("value", .text, [])) }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? { Presentation(self) }
}
