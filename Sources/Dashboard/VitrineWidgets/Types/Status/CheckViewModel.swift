import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// The screen of one row of a status.
struct CheckViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let selectRange: Signal<LargerViewModel.Range>
    }

    struct Output {
        let state: Driver<WidgetCard>
        /// Nil while the widget has no such row.
        let check: Driver<StatusContent.Check?>
        let range: Driver<LargerViewModel.Range>
        /// One for each of `ranges`, which is nil where there is no data.
        let uptimes: Driver<[Uptime?]>
        let chart: Driver<ChartContent>
        let latencies: Driver<[ChartPoint]>
        /// The latest first.
        let outages: Driver<[JSON]>
    }

    static let ranges = LargerViewModel.Range.recorded.filter { $0.length ?? .zero >= .seconds(86_400) }
    private static let mostSummaries = LargerViewModel.mostSummaries

    let model: WidgetModel
    let row: String
    let showsCauses: Bool

    func transform(input: Input) -> Output {
        let (model, services) = (model, model.context.services)
        let range = input.selectRange.asDriver(onErrorDriveWith: .empty()).startWith(Self.ranges[0])
            .distinctUntilChanged()
        let states = input.isVisible.whileTrue { .merge(model.states, .create { _ in model.keepFresh() }) }
            .startWith(model.state)
        let samples = Observable.merge(
            model.states.map { [row] in $0.presentation?.checks.first { $0.row == row }?.time ?? $0.updatedAt }
                .distinctUntilChanged().map { _ in }, model.historyWasForgotten.asObservable()
        )
        .throttle(.seconds(2), scheduler: model.clock.scheduler)
        let ups = input.isVisible.whileTrue {
            samples.flatMapLatest {
                series(in: model.historyID, over: Self.ranges[Self.ranges.count - 1], limit: 20_000)
            }
        }
        let outages = input.isVisible.whileTrue { services.outages.follow(row: row, of: model.historyID) }
        return Output(
            state: states.map(model.cardWithoutContent),
            check: states.map { [row] in $0.content(as: StatusContent.self)?.checks.first { $0.name == row } },
            range: range, uptimes: ups.map { up in Self.ranges.map { uptime(in: up, over: bounds(of: $0)) } },
            chart: range.map(Self.chart),
            latencies: input.isVisible.whileTrue {
                Observable.combineLatest(range.asObservable(), samples).flatMapLatest { range, _ in
                    latencies(over: range)
                }
            },
            outages: Driver.combineLatest(outages, ups, resultSelector: listed))
    }

    private func bounds(of range: LargerViewModel.Range) -> ClosedRange<Timestamp> {
        model.last(range.length ?? .zero).bounds(at: model.clock.now())
    }

    private func uptime(in up: HistorySeries, over span: ClosedRange<Timestamp>) -> Uptime? {
        Uptime(of: HistorySeries(name: row, points: up.points.filter { $0.time >= span.lowerBound }), over: span)
    }

    private func series(in id: String, over range: LargerViewModel.Range, limit: Int) -> Observable<HistorySeries> {
        model.context.services.history.samples(of: id, named: row, in: bounds(of: range), limit: limit).asObservable()
            .catch { _ in .empty() }
    }

    private func latencies(over range: LargerViewModel.Range) -> Observable<[ChartPoint]> {
        let gap = Trend.gap(staleAfter: model.staleAfter, step: (range.length ?? .zero) / Self.mostSummaries)
        return series(in: model.latencyHistoryID, over: range, limit: Self.mostSummaries)
            .map { [row] in Trend(series: [row], limit: .max, gap: gap, history: [$0]).points }
    }

    private static func chart(over range: LargerViewModel.Range) -> ChartContent {
        let scale = Scale(format: NumberFormat(unit: "milliseconds"), min: 0, max: nil, thresholds: .none)
        var chart = ChartContent(style: .line, series: ["Latency"], scale: scale, value: .null, caption: nil)
        (chart.axis, chart.span) = (.time, range.length)
        return chart
    }

    private func listed(_ outages: [Outages.Outage], by up: HistorySeries) -> [JSON] {
        let now = model.clock.now()
        let oldest = now - model.context.services.history.retention.milliseconds
        return outages.reversed().filter { $0.end ?? now >= oldest }.map { outage in
            let span = outage.start...max(outage.start, outage.end ?? now)
            return [
                "start": .integer(outage.start), "end": JSON(outage.end),
                "cause": JSON(showsCauses ? outage.cause : nil),
                "unknown": .integer(
                    model.staleAfter.map { up.timeWithoutData(in: span, longerThan: $0, at: now) } ?? 0),
            ]
        }
    }
}

extension HistorySeries {
    /// In milliseconds. Old points stand for more time each, so a gap between them has to be longer to be one.
    fileprivate func timeWithoutData(in span: ClosedRange<Timestamp>, longerThan usual: Duration, at now: Timestamp)
        -> Int
    {
        let times = [span.lowerBound] + points.map(\.time).filter(span.contains) + [span.upperBound]
        return zip(times, times.dropFirst()).reduce(0) { sum, pair in
            let (gap, grain) = (pair.1 - pair.0, History.grain(atAge: now - pair.0))
            return sum + (gap > max(usual.milliseconds, 2 * grain) ? gap : 0)
        }
    }
}
