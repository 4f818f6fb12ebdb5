import VitrineConfig
import VitrineJSON

struct ImageWidget: Widget {
    private let address: WebAddress
    private let alt: String
    private let fit: String

    var standingValue: JSON? { address.standingValue }

    init(_ keys: ConfigKeys) {
        address = WebAddress(keys)
        alt = keys.optional("alt", .text, "What it shows, for people who cannot see it.") ?? ""
        let fits = ConfigValue.choice(among: ["contain", "cover"].map { ($0, $0) })
        fit = keys.optional("fit", fits, "Whether to show all of it (contain) or fill the card (cover).") ?? "contain"
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        try address.address(in: value).map {
            WidgetContent(data: ["url": .string($0), "alt": .string(alt), "fit": .string(fit)])
        }
    }
}
