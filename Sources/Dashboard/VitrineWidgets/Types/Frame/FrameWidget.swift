import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct FrameWidget: Widget, Presenter {
    let defaultSize = WidgetSize(columns: 2, rows: 2)
    private let address: WebAddress

    var standingValue: JSON? { address.standingValue }

    init(_ keys: ConfigKeys) { address = WebAddress(keys) }

    func select(from value: SourceValue) throws -> Dataset? { try address.select(from: value) }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? {
        dataset.values[0].text.map { Presentation(["url": .string($0)] as JSONObject) }
    }
}
