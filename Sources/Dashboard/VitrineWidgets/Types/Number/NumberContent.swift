import VitrineJSON
import VitrineSupport

struct NumberContent: FigureContent {
    struct Earlier {
        let value: Double
        /// Its time, if that is not as long ago as was asked for.
        var since: Timestamp?
    }

    /// Scales whose zero is a convention, and shares. A change of so many percent would mean nothing, or two things.
    private static let unitsOfDifference: Set = [
        "°c", "°f", "°", "℃", "℉", "c", "f", "celsius", "fahrenheit", "db", "dbm", "ph", "%", "percent",
    ]

    let value: JSON
    let number: Double?
    let format: NumberFormat
    let caption: String?
    var earlier: Earlier?
    var isCompared = false
    /// Says what the figure is, if not the latest.
    var reduction: String?

    var chart: ChartContent {
        ChartContent(scale: Scale(format: format), value: value, caption: caption, reduction: reduction)
    }

    var json: JSONObject {
        var json: JSONObject = ["value": value, "format": format.json, "caption": JSON(caption)]
        if isCompared || earlier != nil { json["change"] = .null }
        guard let number, let earlier else { return json }

        let unit = (format.unit ?? format.suffix)?.stripped.lowercased() ?? ""
        let isDifference = Self.unitsOfDifference.contains(unit)
        // There is no share of zero, or of next to nothing.
        let share = (number - earlier.value) / abs(earlier.value)
        if share.isFinite, !isDifference || ["%", "percent"].contains(unit) { json["change"] = .number(share) }
        if isDifference || number * earlier.value < 0 || !share.isFinite {
            json["difference"] = JSON(number - earlier.value, decimals: 10)
        }
        json["changeSince"] = earlier.since.map(JSON.integer)
        return json
    }
}
