import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// `type: prometheus`
struct PrometheusSource: RangedSource {
    /// What a query is asked, as of one moment.
    private struct Question {
        let timing: QueryTiming
        /// Nil where only figures are wanted.
        var grid: StepGrid?
        /// The end of a range that does not reach the present.
        var end: Timestamp?
    }

    static let defaultInterval = Duration.seconds(30)

    let ownRange: Duration?
    let keyThatNeedsRange: Located<String>?
    private let server: PrometheusServer
    private let queries: [PrometheusQuery]
    /// The label whose values it lists, if it does that instead.
    private let label: String?
    private var followed: (range: TimeRange, asSeries: Bool)?

    private var namesLengths: Bool { queries.contains { QueryTiming.isUsed(in: $0.expression) } }
    private var isInstant: Bool { label != nil || queries.allSatisfy(\.isInstant) }

    var traits: SourceTraits {
        SourceTraits {
            ($0.holdsSeries, $0.followsRange, $0.plotsRange) = (true, followed != nil, followed?.asSeries == true)
            $0.dependsOnRangeLength = followed != nil && namesLengths
            ($0.ownRange, $0.queries) = (ownRange, queries.compactMap(\.name))
        }
    }

    init(_ keys: ConfigKeys) {
        server = .chosen(by: keys)
        label = keys.optional(
            "label", .text.takingVariables(.plain), "Lists that label's values, of the series that \"query\" selects.")
        let stepping = Stepping(keys)
        queries = PrometheusQuery.all(in: keys, stepping: stepping)
        ownRange = keys.optional(
            "range", .queryLength, "How far back to look. Without it, the board's range or only now.")

        keyThatNeedsRange = keys.has("range") ? nil : stepping.step?.map { _ in "step" }
        if stepping.isInstant == true, ownRange != nil { keys.reject("instant", "an instant query takes no \"range\"") }
        if label != nil, keys.has("queries") { keys.reject("label", "it goes with one \"query\", or with none") }
        if let ownRange, let step = queries.compactMap(\.stepping.step?.value).min(),
            ownRange / step > Double(StepGrid.mostSteps)
        {
            keys.reject("step", "Prometheus gives at most \(StepGrid.mostSteps) points; use a longer step")
        }
    }

    func following(_ range: TimeRange, asSeries: Bool) -> Self? {
        let asSeries = asSeries && !isInstant
        guard ownRange == nil, asSeries || range.isBehind || namesLengths || label != nil else { return nil }
        var source = self
        source.followed = (range, asSeries)
        return source
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let api = PrometheusAPI(endpoint: server.endpoint, context: context)
        if let label, let selector = queries.first { return values(of: label, among: selector, from: api) }
        let followers = queries.map { _ in RangeFollower(api) }
        // Queries with the same step have one grid, so that their series can be stacked.
        let isFollowed = context.cadence != .once && !context.fetchesOnce
        let isAligned = isFollowed && !queries.contains(where: \.dependsOnBounds)
        return .deferred {
            let now = context.now()
            let questions = try queries.map { try question(for: $0, at: now) }
            let answers = try zip(zip(queries, questions), followers).map { asked, follower in
                let (query, question) = asked
                let text = try question.timing.fill(query.expression)
                let result: Single<PrometheusAnswer.Result> =
                    switch question.grid {
                    case nil: api.ask(text, at: question.end.map { $0 / 1000 }).map { .instant($0) }
                    case let grid? where query.isInstant:
                        api.ask(text, at: grid.end).map { .range(try RangeSamples($0, on: grid.lastMoment)) }
                    case let grid? where isAligned && question.end == nil:
                        follower.follow(text, across: grid).map { .range($0) }
                    case let grid?: follower.fetch(text, on: grid).map { .range($0) }
                    }
                return result.catch(Self.refusal).map { PrometheusAnswer(query: query, text: text, result: $0) }
            }
            return Single.zip(answers).flatMap { [areRanges = questions.first?.grid != nil] answers in
                context.offload(size: answers.map(\.size).reduce(0, +)) { try Reading(answers, areRanges: areRanges) }
            }
        }
    }

    private func values(of label: String, among selector: PrometheusQuery, from api: PrometheusAPI) -> Single<Reading> {
        .deferred {
            let now = api.context.now()
            let question = try question(for: selector, at: now)
            let end = (question.end ?? now) / 1000
            return api.values(
                of: label, among: try question.timing.fill(selector.expression),
                during: question.timing.range.map { end - $0...end })
        }
    }

    /// A server that asks to be left alone, or cannot be reached, fails the whole fetch.
    private static func refusal(_ error: any Error) -> Single<PrometheusAnswer.Result> {
        guard let refusal = error as? SourceError, refusal.retryAfter == nil else { return .error(error) }
        return .just(.refused(refusal))
    }

    private func question(for query: PrometheusQuery, at now: Timestamp) throws -> Question {
        guard let (range, asSeries) = followed else {
            let length = ownRange.map { Int($0.components.seconds) }
            let grid = length.map { StepGrid(length: $0, step: query.stepping.step?.value.wholeSeconds, endingAt: now) }
            let step = grid?.step ?? server.scrape
            return Question(
                timing: QueryTiming(range: length, step: step, interval: step, scrape: server.scrape), grid: grid)
        }
        let bounds = range.bounds(at: now)
        guard bounds.lowerBound <= now else { throw SourceError("The range lies in the future.") }
        let end = min(bounds.upperBound, now)
        let length = max((end - bounds.lowerBound + 500) / 1000, 1)
        let timing = query.stepping.timing(across: length, scrape: server.scrape)
        return Question(
            timing: timing, grid: asSeries ? StepGrid(length: length, step: timing.step, endingAt: end) : nil,
            end: range.isBehind ? end : nil)
    }
}
