import VitrineFlow
import VitrineRx
import VitrineSupport

/// The screen that a click on a widget of figures opens: the widget's past, over a range of one's choosing.
struct LargerViewModel: ViewModel {
    struct Range: Equatable {
        static let live = Range(id: "live", title: "Live", length: nil)
        static let recorded = [
            Range(id: "1h", title: "1 hour", length: .seconds(3600)),
            Range(id: "6h", title: "6 hours", length: .seconds(6 * 3600)),
            Range(id: "24h", title: "24 hours", length: .seconds(86400)),
            Range(id: "7d", title: "7 days", length: .seconds(7 * 86400)),
            Range(id: "30d", title: "30 days", length: .seconds(30 * 86400)),
        ]

        let id: String
        let title: String
        /// Nil for what the widget itself shows.
        let length: Duration?
    }

    struct Input {
        let isVisible: Driver<Bool>
        let selectRange: Signal<Range>
    }

    struct Output {
        let title: Driver<String>
        /// The values that it was opened with, since the board's pickers are out of sight.
        let choice: String?
        let state: Driver<WidgetCard>
        let ranges: Driver<[Range]>
        let range: Driver<Range>
        let chart: Driver<ChartContent?>
        let points: Driver<[ChartPoint]>
        let figures: Driver<[ChartPoint]>
        let summary: Driver<Summary?>
        let downloads: Driver<[Download]>
    }

    /// Of one series only: the mean of unlike figures would mean nothing.
    struct Summary {
        let min: Double
        let mean: Double
        let max: Double

        init?(of trend: TalliedPoints) {
            guard let tally = trend.series.only?.tally, let min = tally.min, let mean = tally.mean, let max = tally.max
            else { return nil }
            (self.min, self.mean, self.max) = (min, mean, max)
        }
    }

    struct Download {
        let title: String
        let url: String
    }

    /// Each is drawn as up to two points.
    static let mostSummaries = 499

    let model: WidgetModel
    /// The points of the live range.
    let live: (WidgetModel) -> Observable<[ChartPoint]>
    /// The id of the range to show first.
    let initialRange: String?

    var ranges: [Range] { [.live] + (model.keepsHistory ? Range.recorded : []) }

    func transform(input: Input) -> Output {
        let model = model
        let first = ranges.first { $0.id == initialRange } ?? .live
        let range = input.selectRange.asDriver(onErrorDriveWith: .empty()).startWith(first).distinctUntilChanged()
        let states = input.isVisible.whileTrue {
            .merge(model.definition.widget.states(of: model), .create { _ in model.keepFresh() })
        }.startWith(model.state)
        let trend = input.isVisible.whileTrue { range.asObservable().flatMapLatest(self.trend) }
        return Output(
            title: states.map(model.title),
            choice: model.choice.values.isEmpty ? nil : model.choice.summary,
            state: states.map(model.card),
            ranges: states.map { ($0.hasPast ? ranges : [.live]).map(titled) },
            range: range,
            chart: Driver.combineLatest(states, range, resultSelector: Self.chart),
            points: trend.map(\.points),
            figures: trend.map { [legendFigures] in $0.figures(legendFigures) },
            summary: trend.map(Summary.init),
            downloads: Driver.combineLatest(states, range, resultSelector: downloads))
    }

    /// On a board with a range, what the widget shows need not be live.
    private func titled(_ range: Range) -> Range {
        guard range == .live, let followed = model.context.copy?.range else { return range }
        return Range(id: range.id, title: followed.title ?? "Chosen range", length: nil)
    }

    private var legendFigures: [Reducer] {
        let own = (model.definition.widget as? any PlottingWidget)?.legendFigures ?? []
        return own.isEmpty ? Reducer.usualInLegend : own
    }

    private func trend(over range: Range) -> Observable<TalliedPoints> {
        range.length.map { model.trend(over: model.last($0), limit: Self.mostSummaries) } ?? model.tallied(live(model))
    }

    private static func chart(for state: WidgetState, over range: Range) -> ChartContent? {
        guard var chart = state.presentation?.chart else { return nil }
        if let length = range.length { (chart.axis, chart.span, chart.until) = (.time, length, nil) }
        return chart
    }

    private func downloads(for state: WidgetState, over range: Range) -> [Download] {
        guard model.keepsHistory, state.hasPast else { return [] }
        let followed = model.context.copy?.range.map { $0.bounds(at: model.clock.now()) }
            .map { "from=\($0.lowerBound)&to=\($0.upperBound)" }
        let own = followed ?? state.presentation?.points?.datedFrom.map { "from=\($0)" } ?? "range=1h"
        let span = range == .live ? own : "range=\(range.id)"
        return ["csv", "json"].map {
            Download(title: $0.uppercased(), url: model.address(of: "history?\(span)&format=\($0)", withRange: false))
        }
    }
}

extension Presentation {
    /// Content that says nothing of how its past is drawn gets a line for each measure.
    fileprivate var chart: ChartContent? {
        if let content = content as? any FigureContent { return content.chart }
        let series = drawnMeasures.map(\.series)
        guard !series.isEmpty else { return nil }
        return ChartContent(style: .line, series: series, scale: Scale(format: verdict.format), value: verdict.figure)
    }
}

extension WidgetState {
    /// Bars by category have none.
    fileprivate var hasPast: Bool { presentation?.measures.isEmpty != true }
}
