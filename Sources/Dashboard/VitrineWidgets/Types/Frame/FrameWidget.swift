import VitrineConfig
import VitrineJSON

struct FrameWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 2)
    private let address: WebAddress

    var standingValue: JSON? { address.standingValue }

    init(_ keys: ConfigKeys) { address = WebAddress(keys) }

    func content(for value: SourceValue) throws -> WidgetContent? {
        try address.address(in: value).map { WidgetContent(data: ["url": .string($0)]) }
    }
}
