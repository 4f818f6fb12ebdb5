import VitrineRx
import VitrineSupport

/// Fetches one query's range again and again. Of a range that moves with the clock, it asks only for the end.
final class RangeFollower {
    private struct Known {
        let query: String
        let samples: RangeSamples
        /// When all of it was last asked for, by the monotonic clock.
        let wholeAt: Duration
    }

    /// How long a change to the further past can go unseen.
    private static let wholeEvery = Duration.seconds(600)
    /// In seconds: how old the last step may be, and still stand for now.
    private static let longestLag = 15

    private let api: PrometheusAPI
    private var known: Known?
    /// VictoriaMetrics keeps to our grid when told to pass its cache by. Only a server that has left the grid is told
    /// so, since others may refuse a parameter that they do not know.
    private var bypassesCache = false

    init(_ api: PrometheusAPI) { self.api = api }

    private var context: SourceContext { api.context }

    /// Moves `range`, which ends now, onto the clock's own steps. If the last is not recent, an instant query adds a point.
    ///
    /// Such a point is needed only between steps, and the range only once a step has passed, so most fetches are one request.
    func follow(_ query: String, across range: StepGrid) -> Single<RangeSamples> {
        let grid = range.aligned
        let lag = range.end - grid.end
        let isBehind = lag > 0 && .seconds(lag) >= min(context.cadence.interval ?? .zero, .seconds(Self.longestLag))
        let known = known.flatMap {
            $0.query == query && context.scheduler.now - $0.wholeAt < Self.wholeEvery ? $0 : nil
        }
        let steps: Single<RangeSamples> =
            if let known, isBehind, known.samples.grid == grid {
                .just(known.samples)
            } else if let known, let tail = grid.tail(after: known.samples.grid) {
                extend(known, by: tail, to: grid)
            } else {
                whole(query, on: grid)
            }
        return steps.flatMap { [self] samples in
            // Series that have only just begun are on no step yet.
            guard isBehind || lag > 0 && samples.series.isEmpty else { return .just(samples) }
            return end(samples, of: query, at: range.end)
        }
    }

    /// `asked` ends exactly where the range does. A server's own grid ends up to a step before, and misses a series
    /// that has begun since. An instant query then gives the last point.
    func fetch(_ query: String, on asked: StepGrid) -> Single<RangeSamples> {
        let wasBypassing = bypassesCache
        return api.ask(query, on: asked, bypassingCache: wasBypassing).flatMap { [self] reply in
            let grid = reply.grid(askedFor: asked)
            if grid.isShifted, !wasBypassing {
                bypassesCache = true
                return fetch(query, on: asked)
            }
            let samples = context.offload(size: reply.size) { try RangeSamples(reply, on: grid) }
            guard grid.isShifted || reply.series.isEmpty && grid.isCoarse else { return samples }
            return samples.flatMap { self.end($0, of: query, at: asked.end) }
        }
    }

    private func whole(_ query: String, on grid: StepGrid) -> Single<RangeSamples> {
        let start = context.scheduler.now
        return api.ask(query, on: grid)
            .flatMap { [context] reply in context.offload(size: reply.size) { try RangeSamples(reply, on: grid) } }
            .do(onSuccess: { self.known = $0.warning == nil ? Known(query: query, samples: $0, wholeAt: start) : nil })
    }

    private func extend(_ known: Known, by tail: StepGrid, to grid: StepGrid) -> Single<RangeSamples> {
        let old = known.samples
        return api.ask(known.query, on: tail).flatMap { [context] reply in
            context.offload(size: reply.size) { old.continued(by: try RangeSamples(reply, on: tail), on: grid) }
        }
        .flatMap { [self] samples in
            self.known = samples.map { Known(query: known.query, samples: $0, wholeAt: known.wholeAt) }
            return samples.map(Single.just) ?? whole(known.query, on: grid)
        }
    }

    private func end(_ samples: RangeSamples, of query: String, at seconds: Int) -> Single<RangeSamples> {
        api.ask(query, at: seconds).flatMap { [context] present in
            context.offload(size: present.size) {
                try samples.ending(with: present, at: seconds * 1000)
            }
        }
    }
}
