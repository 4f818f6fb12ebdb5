import VitrineConfig
import VitrineJSON

/// How the browser writes a figure.
struct NumberFormat {
    let unit: String?
    private let decimals: Int?
    private let prefix: String?
    private let suffix: String?

    init(_ keys: ConfigKeys) {
        unit = keys.optional(
            "unit", .text, "bytes, bytes/s, bits/s, percent, seconds, milliseconds, a currency code, or any text.")
        decimals = keys.optional("decimals", .integer(in: 0...10), "How many digits follow the decimal point.")
        prefix = keys.optional("prefix", .text, "Text before the figure.")
        suffix = keys.optional("suffix", .text, "Text after the figure.")
    }

    /// `field` is the path of the figure, which gives the unit where its source's fields are known.
    func json(for value: SourceValue, field: String? = nil) -> JSON {
        var format = JSONObject()
        format["unit"] = (unit ?? field.flatMap { value.traits?.units[String($0.split(separator: ".").last ?? "")] })
            .map(JSON.string)
        format["decimals"] = decimals.map(JSON.integer)
        format["prefix"] = (value.pushed("prefix")?.label ?? prefix).map(JSON.string)
        format["suffix"] = (value.pushed("suffix")?.label ?? suffix).map(JSON.string)
        return .object(format)
    }

}
