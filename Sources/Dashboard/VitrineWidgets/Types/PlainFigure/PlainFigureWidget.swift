import VitrineConfig
import VitrineJSON
import VitrineSupport

extension WidgetType {
    /// A figure that only looks different from a gauge: it has the same keys, thresholds, history and larger view.
    ///
    /// `details` reads any further keys, and its view gets the result along with the figure.
    public static func figure(
        _ name: String, _ summary: String, details: @escaping (ConfigKeys) -> JSONObject = { _ in [:] }
    ) -> WidgetType {
        WidgetType(name, summary) { keys in PlainFigureWidget(keys, details: details(keys)) }
    }
}

private struct PlainFigureWidget: FigureWidget, Presenter {
    let figure: Figure
    let keepsHistory: Bool
    private let scale: ScaleEnds
    private let arrangement: Figure.Arrangement
    private let details: JSONObject

    init(_ keys: ConfigKeys, details: JSONObject) {
        (figure, self.details) = (Figure(keys), details)
        (arrangement, keepsHistory) = (.init(keys, limit: 12), keys.keepsHistory)
        scale = ScaleEnds(keys, usualMax: figure.format.whole ?? 100)
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        try figure.select(from: value, preferring: ["value", "current"], others: scale.ends)
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        figure.presentation(of: selected, arrangement: arrangement, details: details)
    }
}
