import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// `type: prometheus`
struct PrometheusSource: RangedSource {
    /// What every query is asked, as of one moment.
    private struct Question {
        let timing: QueryTiming
        /// Nil for an instant query.
        var grid: StepGrid?
        /// The end of a range that is over.
        var end: Timestamp?
    }

    static let defaultInterval = Duration.seconds(30)

    let ownRange: Duration?
    let keyThatNeedsRange: Located<String>?
    private let endpoint: Endpoint
    private let queries: [PrometheusQuery]
    private let step: Int?
    private let scrape: Int
    private let isInstant: Bool
    private var followed: (range: TimeRange, asSeries: Bool)?

    private var namesLengths: Bool { queries.contains { QueryTiming.isUsed(in: $0.expression) } }

    var traits: SourceTraits {
        SourceTraits {
            ($0.holdsSeries, $0.followsRange, $0.plotsRange) = (true, followed != nil, followed?.asSeries == true)
            $0.dependsOnRangeLength = followed != nil && namesLengths
            ($0.ownRange, $0.queries) = (ownRange, queries.compactMap(\.name))
        }
    }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The server's address."))
        queries = PrometheusQuery.all(in: keys)
        let length = ConfigValue.duration(in: Duration.seconds(1) ... .seconds(3650 * 86_400))
        ownRange = keys.optional("range", length, "How far back to look. Without it, the board's range or only now.")
        let step = keys.optional(
            "step", .located(length.takingVariables(.plain, standIn: .seconds(86_400))),
            "The time between a range's points; in a board's range, the least.")
        self.step = step?.value.wholeSeconds
        scrape =
            keys.optional("scrape-interval", length, "How often Prometheus takes samples. The default is 15s.")?
            .wholeSeconds ?? 15
        isInstant = keys.optional("instant", .bool, "Whether a chart gets only the end of the board's range.") ?? false

        keyThatNeedsRange = keys.has("range") ? nil : step?.map { _ in "step" }
        if isInstant, ownRange != nil { keys.reject("instant", "an instant query takes no \"range\"") }
        if let ownRange, let step, ownRange / step.value > Double(StepGrid.mostSteps) {
            keys.reject("step", "Prometheus gives at most \(StepGrid.mostSteps) points; use a longer step")
        }
    }

    func following(_ range: TimeRange, asSeries: Bool) -> Self? {
        let asSeries = asSeries && !isInstant
        guard ownRange == nil, asSeries || range.isPast || namesLengths else { return nil }
        var source = self
        source.followed = (range, asSeries)
        return source
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let api = PrometheusAPI(endpoint: endpoint, context: context)
        let followers = queries.map { _ in RangeFollower(api) }
        // All the queries of a source have one grid, so that their series can be stacked.
        let isFollowed = context.cadence != .once && !context.services.fetchesOnce
        let isAligned = isFollowed && !queries.contains(where: \.dependsOnBounds)
        return .deferred {
            let question = try question(at: context.services.clock.now())
            let answers = try zip(queries, followers).map { query, follower in
                let text = try question.timing.fill(query.expression)
                let result: Single<PrometheusAnswer.Result> =
                    switch question.grid {
                    case nil: api.ask(text, at: question.end.map { $0 / 1000 }).map { .instant($0) }
                    case let grid? where isAligned && question.end == nil:
                        follower.follow(text, across: grid).map { .range($0) }
                    case let grid?: follower.fetch(text, on: grid).map { .range($0) }
                    }
                return result.catch(Self.refusal).map { PrometheusAnswer(query: query, result: $0) }
            }
            return Single.zip(answers).flatMap { [areRanges = question.grid != nil] answers in
                context.offload(size: answers.map(\.size).reduce(0, +)) { try Reading(answers, areRanges: areRanges) }
            }
        }
    }

    /// A server that asks to be left alone, or cannot be reached, fails the whole fetch.
    private static func refusal(_ error: any Error) -> Single<PrometheusAnswer.Result> {
        guard let refusal = error as? SourceError, refusal.retryAfter == nil else { return .error(error) }
        return .just(.refused(refusal))
    }

    private func question(at now: Timestamp) throws -> Question {
        guard let (range, asSeries) = followed else {
            let length = ownRange.map { Int($0.components.seconds) }
            let grid = length.map { StepGrid(length: $0, step: step, endingAt: now) }
            return Question(timing: QueryTiming(range: length, step: grid?.step ?? scrape, scrape: scrape), grid: grid)
        }
        let bounds = range.bounds(at: now)
        guard bounds.lowerBound <= now else { throw SourceError("The range lies in the future.") }
        let end = min(bounds.upperBound, now)
        let (length, least) = (max((end - bounds.lowerBound + 500) / 1000, 1), step ?? scrape)
        let timing = QueryTiming(range: length, step: QueryTiming.roundStep(for: length, atLeast: least), scrape: least)
        return Question(
            timing: timing, grid: asSeries ? StepGrid(length: length, step: timing.step, endingAt: end) : nil,
            end: range.isPast ? end : nil)
    }
}

extension Duration {
    /// Rounded up.
    fileprivate var wholeSeconds: Int { (milliseconds + 999) / 1000 }
}
