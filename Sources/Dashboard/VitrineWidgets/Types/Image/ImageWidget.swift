import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct ImageWidget: Widget, Presenter {
    private let address: WebAddress
    private let alt: String
    private let fit: String

    var standingValue: JSON? { address.standingValue }

    init(_ keys: ConfigKeys) {
        address = WebAddress(keys)
        alt = keys.optional("alt", .text.takingVariables(.prose), "What it shows, for people who cannot see it.") ?? ""
        let fits = ConfigValue.choice(among: ["contain", "cover"].map { ($0, $0) })
        fit = keys.optional("fit", fits, "Whether to show all of it (contain) or fill the card (cover).") ?? "contain"
    }

    func select(from value: SourceValue) throws -> Dataset? { try address.select(from: value) }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? {
        dataset.values[0].text.map { Presentation(ImageContent(url: $0, alt: alt, fit: fit)) }
    }
}

private struct ImageContent: WidgetContent {
    let url: String
    let alt: String
    let fit: String

    var json: JSONObject { ["url": .string(url), "alt": .string(alt), "fit": .string(fit)] }
}
