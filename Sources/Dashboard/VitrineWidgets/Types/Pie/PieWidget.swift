import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Each series' share of their sum.
struct PieWidget: FigureWidget, Presenter {
    private enum Style: String, CaseIterable { case pie, ring }

    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let figure: Figure
    let keepsHistory: Bool
    private let style: Style

    private let arrangement: Figure.Arrangement

    init(_ keys: ConfigKeys) {
        figure = Figure(keys, showsEach: true)
        style = keys.optional("style", .choice(Style.self), "A ring has the sum in its middle.") ?? .pie

        (arrangement, keepsHistory) = (.init(keys, limit: 9, order: .largest), keys.keepsHistory)
    }

    func select(from value: SourceValue) throws -> Figure.Selected? { try figure.select(from: value) }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        var group = FigureGroup(selected, of: figure, arrangement: arrangement)
        let (values, shown) = (selected.dataset.values, Set(group.entries.map(\.row)))
        let sliced = selected.dataset.rows.filter { values[$0].number ?? 0 > 0 }
        let others = selected.dataset.rows.filter { !shown.contains($0) }
        let looks = selected.looks

        group.details = ["style": .string(style.rawValue), "total": JSON(values.tally(of: sliced).sum)]
        if !looks.isEmpty { group.details["looks"] = .array(group.entries.map { looks[$0.name]?.json ?? [:] }) }
        if !others.isEmpty {
            let sum = values.tally(of: sliced.filter { !shown.contains($0) }).sum ?? 0
            group.details["others"] = ["count": .integer(others.count), "value": .number(sum)]
        }
        let negatives = values.cells.count { $0.number ?? 0 < 0 }
        return group.presentation(remark: negatives == 0 ? nil : "\(negatives) below zero, and not in the sum")
    }
}
