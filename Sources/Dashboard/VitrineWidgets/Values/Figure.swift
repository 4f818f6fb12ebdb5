import VitrineConfig
import VitrineFormats
import VitrineJSON

/// The keys that a number and a gauge share, and the reading of their one figure.
struct Figure {
    /// The name of a lone figure's series in history.
    static let series = "value"

    let thresholds: Thresholds
    let keepsHistory: Bool
    private let path: FieldPath?
    private let format: NumberFormat
    private let caption: String?

    init(_ keys: ConfigKeys) {
        path = keys.optional("value", .fieldPath, "The field to show, such as cpu.percent.")
        format = NumberFormat(keys)
        caption = keys.optional("caption", .text, "A line beneath the figure.")
        thresholds = Thresholds(keys)
        keepsHistory = keys.keepsHistory
    }

    func content(for value: SourceValue, preferring keys: [String]) throws -> WidgetContent? {
        guard let (figure, field) = try value.figure(at: path, preferring: keys) else { return nil }
        let data: JSONObject = [
            "value": figure.numeric.map(JSON.number) ?? .string(figure.displayText),
            "format": format.json(for: value, field: field),
            "caption": value.caption(
                or: caption ?? (path == nil ? value.noteOnGuess : nil) ?? value.containerNote(for: field)),
        ]
        return WidgetContent(
            data: data, level: max(thresholds.level(of: figure), value.ownLevel),
            measures: [Measure(series: Self.series, value: figure.numeric)])
    }
}

extension SourceValue {
    /// The level that the value gives itself: a pushed `status`, or a check that is down.
    var ownLevel: Level { Level(word: traits?.levelField.flatMap { json[$0] } ?? pushed("status")) ?? .ok }

    func caption(or configured: String?) -> JSON { JSON(pushed("moreinfo")?.label ?? configured) }

    /// What the figure is, where no field was named and the title may well promise another.
    fileprivate var noteOnGuess: String? {
        if let usual = traits?.usualFigure {
            return usual.field.find(in: json) != nil && hostFieldNamedByID == nil ? usual.caption : nil
        }
        let count = traits?.holdsSeries == true ? json.first(of: "items", "series")?.array?.count ?? 0 : 0
        return count > 1 ? "The first of \(count) series" : nil
    }

    /// Said beside the CPU and the disk only, since a board that said it on every card would say little else.
    fileprivate func containerNote(for field: String?) -> String? {
        guard let caveat = traits?.caveat, caveat.flag.find(in: json) == true else { return nil }
        return caveat.fields.contains { "\($0)" == field } ? caveat.text : nil
    }
}

extension ConfigKeys {
    var keepsHistory: Bool {
        optional("history", .bool, "Whether to record it, which keeps its source polling with no viewer.") ?? true
    }
}
