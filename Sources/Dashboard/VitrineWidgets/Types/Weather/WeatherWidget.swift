import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct WeatherWidget: Widget, Presenter {
    struct Selected: Selection {
        let dataset: Dataset
        let forecast: JSON
        let units: [String: String]
    }

    private static let figures = ["temperature", "feelsLike", "humidity", "wind"]
    private static let hour = 3_600_000

    let defaultSize = WidgetSize(columns: 2, rows: 2)

    init(_: ConfigKeys) {}

    func select(from value: SourceValue) throws -> Selected? {
        guard value.json["temperature"] != .none else {
            throw WidgetError("The value is no weather; \(value.json.outline). Give it a source of \"type: weather\".")
        }
        let figures = Column("value", .number, Self.figures.map { Cell(value.json[$0]?.double) })
        return Selected(
            dataset: Dataset(names: Self.figures, value: figures), forecast: value.json,
            units: value.traits?.units ?? [:])
    }

    /// An old forecast loses the hours and days that have passed.
    func present(_ selected: Selected, at now: Timestamp) -> Presentation? {
        let forecast = selected.forecast
        func rows(_ key: String, at field: String) -> [(time: Timestamp, row: JSON)] {
            (forecast[key]?.array ?? []).prefix(400).compactMap { row in
                row[field]?.string.flatMap(DateText.milliseconds(parsing:)).map { ($0, row) }
            }
        }
        let offset = min(max(forecast["offset"]?.int ?? 0, -86_400), 86_400) * 1000
        let today = CalendarDay(containing: now + offset)
        let hours = rows("hours", at: "time").filter { $0.time > now }.prefix(12)
        let days = rows("days", at: "date").filter { $0.time >= today.start }.prefix(7)

        var json = Self.part(of: forecast, Self.figures)
        json["hours"] = .array(hours.map { .object(Self.part(of: $1, ["temperature", "chance"], at: $0)) })
        json["days"] = .array(days.map { .object(Self.part(of: $1, ["min", "max", "chance"], at: $0)) })
        (json["today"], json["timezone"]) = (.integer(today.start), JSON(forecast["timezone"]?.label))
        (json["unit"], json["windUnit"]) = (JSON(selected.units["temperature"]), JSON(selected.units["wind"]))

        var presentation = Presentation(json)
        presentation.verdict.figure = JSON(forecast["temperature"]?.double)
        presentation.verdict.format = NumberFormat(unit: selected.units["temperature"])
        if forecast["temperature"]?.double == nil { presentation.verdict.level = .unknown }
        presentation.validUntil = min(hours.first?.time ?? now + Self.hour, today.adding(days: 1).start - offset)
        return presentation
    }

    private static func part(of row: JSON, _ figures: [String], at time: Timestamp? = nil) -> JSONObject {
        var part = JSONObject((figures + ["code"]).map { ($0, JSON(row[$0]?.double)) })
        (part["summary"], part["isDay"]) = (JSON(row["summary"]?.label), .bool(row["isDay"] != false))
        part["time"] = time.map(JSON.integer)
        return part
    }
}
