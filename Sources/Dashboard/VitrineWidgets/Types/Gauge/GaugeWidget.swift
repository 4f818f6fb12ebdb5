import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

struct GaugeWidget: FigureWidget, Presenter {
    let figure: Figure
    let keepsHistory: Bool
    private let scale: ScaleEnds
    private let fits: Bool
    private let arrangement: Figure.Arrangement

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        (arrangement, keepsHistory) = (.init(keys, limit: 12), keys.keepsHistory)
        fits =
            keys.optional("fit", .bool, "Whether a dial without \"max\" ends at the greatest figure, not at 100.")
            ?? false
        scale = ScaleEnds(keys, usualMax: fits ? nil : figure.format.whole ?? 100)
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        var selected = try figure.select(from: value, preferring: ["value", "current"], others: scale.ends)
        if fits, let dataset = selected?.dataset, dataset["max"] == nil {
            let greatest = ((selected?.series ?? []) + [dataset.values]).flatMap {
                $0.cells.compactMap(\.number)
            }.max()
            selected?.dataset.columns.append(Column("max", .number, dataset.rows.map { _ in Cell(greatest ?? 0) }))
        }
        guard let values = selected?.dataset.values, values.kind != .number else { return selected }
        throw WidgetError("A gauge needs a number, but the value is \(values[0].json.quoted).")
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        figure.presentation(of: selected, arrangement: arrangement)
    }
}
