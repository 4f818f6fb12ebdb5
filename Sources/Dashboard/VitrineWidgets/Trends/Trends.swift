import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

// A widget's past, as rows of `[time, value, ...]` with a column for each of its measures. These streams do not keep
// the model alive, since its own scene subscribes to them.
extension WidgetModel {
    /// The newest `limit` samples: those in history at first, and then each as it comes.
    func recentPoints(limit: Int) -> Observable<[JSON]> {
        let (id, history, gap) = (id, context.services.history, staleAfter)
        let keepsHistory = definition.widget.keepsHistory
        let samples = states.map(Sample.init)
        return beginnings.flatMapLatest { series -> Observable<[JSON]> in
            guard let series else { return .just([]) }
            let past = keepsHistory ? history.latest(of: id, limit: limit).asObservable().catchAndReturn([]) : .just([])
            return past.flatMapLatest { past in
                let start = Trend(series: series, limit: limit, gap: gap, history: past)
                return samples.compactMap { $0 }.filter { $0.series == series }
                    .scan(start) { $0.adding($1.values, at: $1.time) }.map(\.rows)
            }
        }
    }

    /// The last `range`: history summed up in `limit` points, and then each sample as it comes. Summing up again moves
    /// every point, so that all have to be sent again, and is therefore done only after `limit` more samples.
    package func points(over range: Duration, limit: Int) -> Observable<[JSON]> {
        let (id, history, clock) = (id, context.services.history, context.services.clock)
        let gap = Trend.gap(staleAfter: staleAfter, step: range / limit)
        let start = { clock.now() - range.milliseconds }
        let samples = states.map(Sample.init)
        return beginnings.flatMapLatest { series -> Observable<[JSON]> in
            guard let series else { return .just([]) }
            let fresh = samples.compactMap { $0 }.filter { $0.series == series }
            let pasts = fresh.scan(-1) { count, _ in count + 1 }.filter { $0.isMultiple(of: limit) }.flatMapLatest {
                _ in
                history.samples(of: id, from: start(), to: clock.now(), limit: limit).asObservable().catchAndReturn([])
            }
            return pasts.flatMapLatest { past in
                fresh.scan(Trend(series: series, limit: .max, gap: gap, history: past)) {
                    $0.adding($1.values, at: $1.time)
                }
                .map { $0.rows(since: start()) }
            }
        }
    }

    package func past(from start: Timestamp, to end: Timestamp, limit: Int) -> Single<Past> {
        context.services.history.samples(of: id, from: start, to: end, limit: limit)
            .map { [state] in Past(of: state, recorded: $0, from: start, to: end) }
    }

    /// The last `range`, read again as samples arrive, but no more often than it could visibly change.
    package func past(over range: Duration, limit: Int) -> Observable<Past> {
        let clock = context.services.clock
        let pace = min(max(range.milliseconds / limit, 2000), 60_000)
        let samples = states.map { _ in }.throttle(.milliseconds(pace), scheduler: clock.scheduler)
        return Observable.merge(samples, historyWasForgotten.asObservable()).flatMapLatest { [weak self] in
            let past = self?.past(from: clock.now() - range.milliseconds, to: clock.now(), limit: limit)
            return past?.asObservable().catch { _ in .empty() } ?? .empty()
        }
    }

    func trend(over range: Duration, limit: Int) -> Observable<(rows: [JSON], history: [HistorySeries])> {
        let gap = Trend.gap(staleAfter: staleAfter, step: range / limit)
        let series = states.map { $0.content?.measures.map(\.series) ?? [] }.distinctUntilChanged()
        // Points that bring their own dates may be any time apart, however often they are fetched.
        let areDated = states.map { $0.content?.measures.first?.time != nil }.distinctUntilChanged()
        return Observable.combineLatest(series, areDated, past(over: range, limit: limit)) { series, areDated, past in
            let gap = areDated ? nil : gap
            return (
                past.ownRows ?? Trend(series: series, limit: .max, gap: gap, history: past.series).rows, past.series
            )
        }
    }

    /// The names of its series, whenever the points have to start again.
    private var beginnings: Observable<[String]?> {
        let series = states.map { Sample($0)?.series }.distinctUntilChanged()
        return Observable.combineLatest(series, historyWasForgotten.startWith(())) { series, _ in series }
    }
}

private struct Sample {
    let time: Timestamp
    let series: [String]
    let values: [Double?]

    init?(_ state: WidgetState) {
        guard let time = state.updatedAt, let measures = state.content?.measures else { return nil }
        (self.time, series, values) = (time, measures.map(\.series), measures.map(\.value))
    }
}

/// Rows in order of time. A row of nulls marks each silence longer than `gap`, so that no line is drawn across it.
struct Trend {
    private(set) var rows: [JSON] = []
    private let limit: Int
    private let gap: Duration?
    private var lastTime: Timestamp?

    init(series: [String], limit: Int, gap: Duration?, history: [HistorySeries]) {
        self.limit = limit
        self.gap = gap
        var columns: [Timestamp: [Double?]] = [:]
        for (column, name) in series.enumerated() {
            for point in history.first(where: { $0.name == name })?.points ?? [] {
                columns[point.time, default: Array(repeating: nil, count: series.count)][column] = point.mean
            }
        }
        for (time, values) in columns.sorted(by: { $0.key < $1.key }) { add(values, at: time) }
    }

    /// Buckets are a step apart even when no sample is missing, and old history is coarser than was asked for.
    static func gap(staleAfter: Duration?, step: Duration) -> Duration? {
        staleAfter.map { max($0, step * 4) }
    }

    func rows(since start: Timestamp) -> [JSON] { Array(rows.drop { ($0[0]?.int ?? 0) < start }) }

    func adding(_ values: [Double?], at time: Timestamp) -> Trend {
        var trend = self
        trend.add(values, at: time)
        return trend
    }

    private mutating func add(_ values: [Double?], at time: Timestamp) {
        if let lastTime {
            guard time != lastTime else { return }
            // After the clock is set back, the points that are now in the future would hold up all new ones.
            if time < lastTime { rows.removeAll { ($0[0]?.int ?? 0) >= time } }
            if let gap, time - lastTime > gap.milliseconds {
                rows.append(.array([.integer(lastTime + 1)] + values.map { _ in nil }))
            }
        }
        rows.append(.array([.integer(time)] + values.map(JSON.init)))
        rows.removeFirst(max(rows.count - limit, 0))
        lastTime = time
    }
}
