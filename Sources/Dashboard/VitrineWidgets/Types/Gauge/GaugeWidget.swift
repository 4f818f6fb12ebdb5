import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct GaugeWidget: Widget, Presenter {
    /// An end of the scale: fixed, or another field of the value.
    private enum Bound {
        case fixed(Double)
        case field(FieldPath)

        func value(in json: JSON) throws -> Double? {
            switch self {
            case .fixed(let number): number
            case .field(let path): try path.value(in: json).numeric
            }
        }
    }

    let showsFigures = true
    private let figure: Figure
    private let min: Bound?
    private let max: Bound?

    let keepsHistory: Bool

    var isJudged: Bool { !figure.thresholds.isEmpty }
    var screens: any WidgetScreens { FigureScreens() }

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        keepsHistory = keys.keepsHistory
        let bound = ConfigValue<FieldPath>.fieldPath.map { JSON.string("\($0)").numeric.map(Bound.fixed) ?? .field($0) }
        min = keys.optional("min", bound, "The start of the scale, as a number or a field; 0 if unset.")
        max = keys.optional("max", bound, "The end of the scale, as a number or a field; 100 if unset.")
        if case (.fixed(let low), .fixed(let high)) = (min ?? .fixed(0), max ?? .fixed(100)), low >= high {
            keys.reject(keys.has("max") ? "max" : "min", "max must be greater than min")
        }
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        guard let value = try value.narrowed(toPick: [figure.path]) else { return nil }
        let selected = try figure.select(from: value, preferring: ["value", "current"]) {
            [
                "min": try value.pushed("min")?.numeric ?? min?.value(in: value.json) ?? 0,
                "max": try value.pushed("max")?.numeric ?? max?.value(in: value.json) ?? 100,
            ]
        }
        guard let values = selected?.dataset.values, values.kind != .number else { return selected }
        throw WidgetError("A gauge needs a number, but the value is \(Suggestion.quoted(values[0].json.wholeText)).")
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        let chosen = figure.choose(from: selected)
        let scale = ChartContent(
            format: chosen.verdict.format, min: selected.dataset["min"]?[0].number,
            max: selected.dataset["max"]?[0].number,
            thresholds: figure.thresholds, value: JSON(chosen.number), caption: selected.caption)
        return Presentation(GaugeContent(chart: scale), of: chosen)
    }
}

private struct GaugeContent: FigureContent {
    let chart: ChartContent

    var json: JSONObject {
        [
            "value": chart.value, "format": chart.format.json, "caption": JSON(chart.caption), "min": JSON(chart.min),
            "max": JSON(chart.max), "marks": chart.thresholds.marks,
        ]
    }
}
