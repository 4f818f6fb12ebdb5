import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport

/// The screen that a click on a number, a gauge or a chart opens: the widget's past, over a range of one's choosing.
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
        let state: Driver<JSON>
        let ranges: Driver<[JSON]>
        let range: Driver<String>
        let chart: Driver<JSON>
        let points: Driver<[JSON]>
        let summary: Driver<JSON>
        let downloads: Driver<[JSON]>
    }

    private static let mostPoints = 900

    let model: WidgetModel
    /// The id of the range to show first.
    let initialRange: String?

    var ranges: [Range] { [.live] + (model.definition.widget.keepsHistory ? Range.recorded : []) }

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
            state: states.map(model.json),
            ranges: states.map { state in
                (state.hasPast ? ranges : [.live]).map { ["id": .string($0.id), "title": .string($0.title)] }
            },
            range: range.map(\.id),
            chart: Driver.combineLatest(states, range, resultSelector: Self.chart),
            points: trend.map(\.points),
            summary: trend.map(\.summary),
            downloads: Driver.combineLatest(states, range, resultSelector: downloads))
    }

    private func trend(over range: Range) -> Observable<(points: [JSON], summary: JSON)> {
        guard let length = range.length else {
            let own = model.definition.widget is ChartWidget ? model.definition.widget.points(of: model) : nil
            return (own ?? model.recentPoints(limit: 300)).map { rows in
                let values = rows.flatMap { $0.array?.dropFirst().compactMap(\.double) ?? [] }
                let isLone = rows.first?.array?.count == 2
                return (rows, Self.summary(of: isLone ? values.map { ($0, $0, $0, 1) } : []))
            }
        }
        return model.trend(over: length, limit: Self.mostPoints).map { rows, history in
            let points = history.count == 1 ? history.flatMap(\.points) : []
            return (rows, Self.summary(of: points.map { ($0.min, $0.mean, $0.max, $0.count) }))
        }
    }

    /// Of one series only: the mean of unlike figures would mean nothing.
    private static func summary(of points: [(min: Double, mean: Double, max: Double, count: Int)]) -> JSON {
        guard let least = points.map(\.min).min(), let most = points.map(\.max).max() else { return nil }
        let total = Double(points.reduce(0) { $0 + $1.count })
        let mean = points.reduce(0) { $0 + $1.mean * (Double($1.count) / total) }
        return ["min": .number(least), "mean": .number(mean), "max": .number(most)]
    }

    /// A chart's own options, or those that suit a number or a gauge.
    private static func chart(for state: WidgetState, over range: Range) -> JSON {
        guard let data = state.content?.data else { return nil }
        var chart: JSONObject = [
            "style": "area", "axis": "time", "series": [.string(Figure.series)], "format": [:], "min": nil, "max": nil,
            "marks": [], "value": nil, "caption": nil,
        ]
        for (key, value) in data where chart[key] != nil { chart[key] = value }
        if let length = range.length {
            chart["axis"] = "time"
            chart["span"] = .integer(length.milliseconds)
        }
        return .object(chart)
    }

    private func downloads(for state: WidgetState, over range: Range) -> [JSON] {
        guard model.definition.widget.keepsHistory, state.hasPast else { return [] }
        let span = range == .live ? state.content?.datedFrom.map { "from=\($0)" } ?? "range=1h" : "range=\(range.id)"
        return ["csv", "json"].map { format in
            let query = "\(span)&format=\(format)"
            return ["title": .string(format.uppercased()), "url": .string("api/widgets/\(model.id)/history?\(query)")]
        }
    }
}

extension WidgetState {
    /// Bars by category have none.
    fileprivate var hasPast: Bool { content?.measures.isEmpty != true }
}

extension Scene {
    /// Its range is in its route, so that a link, a playlist and a reconnection all keep it.
    static func largerView(of model: WidgetModel, at route: Route) -> Scene {
        let scene = Scene(kind: "widgetDetail")
        let viewModel = LargerViewModel(model: model, initialRange: route.query["range"])
        let ranges = viewModel.ranges
        let selectRange = scene.input("selectRange") { value in
            guard let range = ranges.first(where: { $0.id == value.string }) else {
                throw WrongValue(offered: ranges.map(\.id))
            }
            return range
        }
        selectRange.emit(onNext: { [weak scene] range in
            scene?.route = Route(path: route.path, query: range == .live ? [:] : ["range": range.id])
        }).disposed(by: scene.disposeBag)
        let output = viewModel.transform(input: .init(isVisible: scene.isVisible, selectRange: selectRange))
        scene.output("title", output.title)
        scene.output("state", output.state)
        scene.output("ranges", output.ranges)
        scene.output("range", output.range)
        scene.output("chart", output.chart)
        scene.series("points", output.points)
        scene.output("summary", output.summary)
        scene.output("downloads", output.downloads)
        return scene
    }
}
