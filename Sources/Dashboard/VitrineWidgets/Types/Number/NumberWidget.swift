import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

struct NumberWidget: FigureWidget, PlottingWidget, Presenter {
    private enum Comparison {
        case none, previous
        case ago(Duration)
    }

    private static let sparklineLength = 60

    let keepsHistory: Bool
    let figure: Figure
    private let arrangement: Figure.Arrangement
    private let previous: FieldPath?
    private let comparison: Comparison?
    private let hasSparkline: Bool

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        arrangement = .init(keys, limit: 24)
        keepsHistory = keys.keepsHistory
        hasSparkline = keys.optional("sparkline", .bool, "Whether its past is drawn beneath it; true if unset.") ?? true
        previous = keys.optional("previous", .fieldPath, "A field to compare the figure with.")
        let choices = ConfigValue.parsed(
            placeholder: Comparison.none, expecting: "previous, none or a time such as 24h"
        ) {
            ["none": .none, "previous": .previous][$0] ?? Duration(written: $0).map(Comparison.ago)
        }
        comparison = keys.optional(
            "change", choices, "Compares it with its previous value, or its value that long ago.")
        for key in ["previous", "change"] where keys.has(key) && figure.readsSeries {
            keys.reject(key, "it compares one picked figure, so it goes with neither \"reduce\" nor \"each\"")
        }
    }

    func select(from value: SourceValue) throws -> Figure.Selected? {
        try figure.select(from: value, preferring: ["current", "value"]) { value in
            guard !figure.readsSeries else { return [:] }
            let earlier = try previous.map(value.value) ?? value.pushed("last")
            return ["previous": earlier.flatMap { value.column(of: $0, at: nil)[0].number }]
        }
    }

    func present(_ selected: Figure.Selected, at now: Timestamp) -> Presentation? {
        guard !figure.isGroup(selected) else {
            return FigureGroup(selected, of: figure, arrangement: arrangement).presentation()
        }
        let chosen = figure.choose(from: selected)
        let content = NumberContent(
            value: chosen.verdict.figure, number: chosen.number, format: chosen.verdict.format,
            caption: selected.caption,
            earlier: selected.dataset["previous"]?[0].number.map { NumberContent.Earlier(value: $0) },
            reduction: figure.reducer?.title)
        return Presentation(content, of: chosen, among: selected)
    }

    func states(of model: WidgetModel) -> Observable<WidgetState> {
        let earlier: Observable<NumberContent.Earlier?>
        // History would compare a figure of the past with one of today.
        switch model.range?.isPast == true || figure.readsSeries
            ? .none : comparison ?? (model.isPushed ? .previous : .none)
        {
        case .none: earlier = .never()
        case .previous:
            earlier = model.recentPoints(limit: 2).map { $0.count < 2 ? nil : $0[0][0].map { .init(value: $0) } }
        case .ago(let age):
            earlier = model.past(over: model.last(age), limit: 500).map { [clock = model.clock] past in
                past.series.first?.points.first.map { first in
                    let isShort = clock.now() - first.time < age.milliseconds / 20 * 19
                    return .init(value: first.mean, since: isShort ? first.time : nil)
                }
            }
        }
        return Observable.combineLatest(model.states, earlier.startWith(nil)) { state, earlier in
            guard var content = state.content(as: NumberContent.self), content.earlier == nil else { return state }
            (content.earlier, content.isCompared) = (earlier, true)
            var state = state
            state.presentation?.content = content
            return state
        }
    }

    func points(of model: WidgetModel) -> Observable<[ChartPoint]>? {
        guard hasSparkline else { return nil }
        let recorded = keepsHistory ? model.points(limit: Self.sparklineLength) : nil
        return figure.readsSeries ? model.ownPoints(orElse: recorded ?? .just([])) : recorded
    }
}
