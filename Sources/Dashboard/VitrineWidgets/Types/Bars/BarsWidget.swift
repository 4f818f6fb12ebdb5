import VitrineConfig
import VitrineFormats
import VitrineSupport

/// A bar for each series, on one scale.
struct BarsWidget: FigureWidget, Presenter {
    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let figure: Figure
    let keepsHistory: Bool
    private let scale: ScaleEnds
    private let arrangement: Figure.Arrangement

    init(_ keys: ConfigKeys) {
        figure = Figure(keys, showsEach: true)
        (arrangement, keepsHistory) = (.init(keys, limit: 25), keys.keepsHistory)
        scale = ScaleEnds(keys, usualMax: figure.format.whole)
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        try figure.select(from: value, others: scale.ends)
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        figure.presentation(of: selected, arrangement: arrangement)
    }
}
