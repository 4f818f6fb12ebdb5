import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

// A widget's past, as points with a value for each of its measures. These streams do not keep
// the model alive, since its own scene subscribes to them.
extension WidgetModel {
    /// Across its range if it has one, or else the newest.
    public func points(limit: Int) -> Observable<[ChartPoint]> {
        range.map { points(over: $0, limit: limit) } ?? recentPoints(limit: limit)
    }

    /// The newest `limit` samples: those in history at first, and then each as it comes.
    public func recentPoints(limit: Int) -> Observable<[ChartPoint]> {
        let (id, history, gap) = (historyID, context.services.history, staleAfter)
        let keepsHistory = keepsHistory
        let (samples, holds) = (samples, rowsAge)
        return beginnings.flatMapLatest { series -> Observable<[ChartPoint]> in
            guard let series else { return .just([]) }
            let past = keepsHistory ? history.latest(of: id, limit: limit).asObservable().catchAndReturn([]) : .just([])
            return past.flatMapLatest { past in
                let start = Trend(series: series, limit: limit, gap: gap, holds: holds, history: past)
                return samples.compactMap { $0 }.filter { $0.series == series }
                    .scan(start) { $0.adding($1.values, at: $1.time) }.map(\.points)
            }
        }
    }

    /// A range: history summed up in `limit` points, and then each sample as it comes. Summing up again moves
    /// every point, so that all have to be sent again, and is therefore done only after `limit` more samples.
    func points(over range: TimeRange, limit: Int) -> Observable<[ChartPoint]> {
        let (id, history, clock) = (historyID, context.services.history, context.services.clock)
        let gap = Trend.gap(staleAfter: staleAfter, step: range.length(at: clock.now()) / limit)
        let bounds = { range.bounds(at: clock.now()) }
        guard keepsHistory else {
            guard !range.isPast else { return .just([]) }
            return recentPoints(limit: limit).map { points in Array(points.drop { $0.time < bounds().lowerBound }) }
        }
        let (samples, holds) = (samples, rowsAge)
        return beginnings.flatMapLatest { series -> Observable<[ChartPoint]> in
            guard let series else { return .just([]) }
            let fresh = samples.compactMap { $0 }.filter { $0.series == series }
            let recorded = Observable.deferred {
                history.samples(of: id, from: bounds().lowerBound, to: bounds().upperBound, limit: limit).asObservable()
            }
            .catchAndReturn([]).map { Trend(series: series, limit: .max, gap: gap, holds: holds, history: $0) }
            guard !range.isPast else { return recorded.map(\.points) }
            return fresh.scan(-1) { count, _ in count + 1 }.filter { $0.isMultiple(of: limit) }
                .flatMapLatest { _ in recorded }
                .flatMapLatest { past in fresh.scan(past) { $0.adding($1.values, at: $1.time) } }
                .map { $0.points(since: bounds().lowerBound) }
        }
    }

    /// What was recorded between two times, summed up in at most `limit` points for each series.
    public func past(from start: Timestamp, to end: Timestamp, limit: Int) -> Single<Past> {
        let today = end >= clock.now() ? context.zone.day(at: end).start : nil
        return context.services.history.samples(of: historyID, from: start, to: end, limit: limit)
            .map { [state] in Past(of: state, recorded: $0, from: start, to: end, ownEnd: today) }
    }

    /// A range, read again as samples arrive, but no more often than it could visibly change.
    /// `news` is a reason to read it sooner.
    public func past(over range: TimeRange, limit: Int, orOn news: Observable<Void> = .empty()) -> Observable<Past> {
        let clock = context.services.clock
        let pace = min(max(range.length(at: clock.now()).milliseconds / limit, 2000), 60_000)
        let samples = states.map(\.reading).distinctUntilChanged { $0.repeats($1) }.map { _ in }.throttle(
            .milliseconds(pace), scheduler: clock.scheduler)
        let occasions = range.isPast ? .just(()) : Observable.merge(samples, news)
        return Observable.merge(occasions, historyWasForgotten.asObservable()).flatMapLatest { [weak self] in
            let bounds = range.bounds(at: clock.now())
            let past = self?.past(from: bounds.lowerBound, to: bounds.upperBound, limit: limit)
            return past?.asObservable().catch { _ in .empty() } ?? .empty()
        }
    }

    func trend(over range: TimeRange, limit: Int) -> Observable<TalliedPoints> {
        let gap = Trend.gap(staleAfter: staleAfter, step: range.length(at: clock.now()) / limit)
        let series = states.map { $0.presentation?.drawnMeasures.map(\.series) ?? [] }.distinctUntilChanged()
        // Points that bring their own dates may be any time apart, however often they are fetched.
        let holds = rowsAge
        let areDated = states.map { !holds && $0.presentation?.measures.first?.time != nil }.distinctUntilChanged()
        let pasts = past(over: range, limit: limit).withLatestFrom(samples) { (past: $0, latest: $1) }
        return Observable.combineLatest(series, areDated, pasts) { series, areDated, found in
            if let own = found.past.ownPoints {
                return TalliedPoints(own, of: found.past.series.map(\.name), summaries: found.past.series)
            }
            var trend = Trend(
                series: series, limit: .max, gap: areDated ? nil : gap, holds: holds, history: found.past.series)
            // The line ends on the figure, and not on an extreme of the last summary.
            if let latest = found.latest, !areDated, latest.series == series, !trend.points.isEmpty {
                trend = trend.adding(latest.values, at: latest.time)
            }
            return TalliedPoints(trend.points, of: series, summaries: found.past.series)
        }
    }

    private var rowsAge: Bool { feed.traits?.rowsAge == true }

    private var samples: Observable<Sample?> { states.map { [staleAfter] in Sample($0, staleAfter: staleAfter) } }

    /// The names of its series, whenever the points have to start again.
    private var beginnings: Observable<[String]?> {
        let series = samples.map { $0?.series }.distinctUntilChanged()
        return Observable.combineLatest(series, historyWasForgotten.startWith(())) { series, _ in series }
    }
}

private struct Sample {
    let time: Timestamp
    let series: [String]
    let values: [Double?]

    /// Where rows age by themselves, it is of the newest one's time, and lacks those that were stale by then.
    init?(_ state: WidgetState, staleAfter: Duration?) {
        let rowsAge = state.presentation?.oldestRow != nil
        guard let time = rowsAge ? state.value?.time : state.updatedAt, let measures = state.presentation?.drawnMeasures
        else { return nil }
        let longest = (rowsAge ? staleAfter?.milliseconds : nil) ?? .max
        (self.time, series) = (time, measures.map(\.series))
        values = measures.map { time - ($0.time ?? time) <= longest ? $0.value : nil }
    }
}
