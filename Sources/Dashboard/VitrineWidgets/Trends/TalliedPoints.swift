import VitrineJSON
import VitrineRx
import VitrineStore

/// The points that are drawn, with what each series comes to over all that they stand for.
struct TalliedPoints {
    let points: [ChartPoint]
    let series: [(name: String, tally: Tally)]

    /// A row for each series: its name, and then those figures.
    func figures(_ reducers: [Reducer]) -> [ChartPoint] {
        series.map { name, tally in ChartPoint(at: .string(name), reducers.map { $0.reduce(tally, current: nil) }) }
    }
}

extension TalliedPoints {
    /// `summaries` is nil if the points are every sample.
    init(_ points: [ChartPoint], of names: [String], summaries: [HistorySeries]?) {
        self.points = points
        series = names.enumerated().map { index, name in
            let figures = points.compactMap { $0[index] }
            let own = summaries.map { $0.first { $0.name == name }?.points ?? [] }
            return (name, own.map { Tally(extremes: figures, summaries: $0) } ?? Tally(figures))
        }
    }
}

extension WidgetModel {
    /// The points that its value holds, or `recorded` while it holds none.
    func ownPoints(orElse recorded: Observable<[ChartPoint]>) -> Observable<[ChartPoint]> {
        let own = states.map { $0.presentation?.points?.points }
        return own.map { $0 != nil }.distinctUntilChanged().flatMapLatest { $0 ? own.compactMap { $0 } : recorded }
    }

    /// Adds the tallies to the points of its card.
    func tallied(_ points: Observable<[ChartPoint]>) -> Observable<TalliedPoints> {
        let summed = (keepsHistory ? range : nil).map {
            past(over: $0, limit: 500).map { Optional($0.series) }.startWith([])
        }
        let summaries = states.map { $0.presentation?.points == nil }.distinctUntilChanged()
            .flatMapLatest { ($0 ? summed : nil) ?? .just(nil) }
        return Observable.combineLatest(points, summaries) { [weak self] points, summaries in
            let presentation = self?.state.presentation
            guard let own = presentation?.points else {
                return TalliedPoints(points, of: presentation?.drawnMeasures.map(\.series) ?? [], summaries: summaries)
            }
            return TalliedPoints(points: points, series: zip(own.series, own.tallies).map { ($0.name, $1) })
        }
    }

    /// The pushes that it marks. Nil if it marks none.
    var events: Observable<[JSON]>? {
        let ids = definition.widget.eventIDs
        return ids.isEmpty ? nil : context.services.events.events(of: ids)
    }
}
