import VitrineConfig
import VitrineFormats
import VitrineSupport

/// Keeps a place on a board. It never has a value, so it is never well.
struct BlankWidget: Widget, Presenter {
    let takesSource = false

    init(_ keys: ConfigKeys) {}

    func select(from value: SourceValue) -> Dataset? { nil }

    func present(_ selection: Dataset, at now: Timestamp) -> Presentation? { nil }
}
