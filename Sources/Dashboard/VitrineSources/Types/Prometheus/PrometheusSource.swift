import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// `type: prometheus`
struct PrometheusSource: RangedSource {
    /// One query, as of one moment.
    private struct Question {
        let query: String
        /// Nil for an instant query.
        var grid: StepGrid?
        /// Of an instant query that is not for now.
        var time: Timestamp?
    }

    static let defaultInterval = Duration.seconds(30)
    /// Proxies refuse a request line of 8 KiB, which a choice of many hosts soon makes.
    private static let longestAddress = 8000

    let ownRange: Duration?
    let keyThatNeedsRange: Located<String>?
    private let endpoint: Endpoint
    private let query: String
    private let step: Int?
    private let scrape: Int
    private let isInstant: Bool
    private let legend: Legend
    private var followed: (range: TimeRange, asSeries: Bool)?

    var traits: SourceTraits {
        SourceTraits {
            ($0.holdsSeries, $0.followsRange, $0.plotsRange) = (true, followed != nil, followed?.asSeries == true)
            $0.dependsOnRangeLength = followed != nil && QueryTiming.isUsed(in: query)
        }
    }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The server's address."))
        query = keys.required("query", .text.takingVariables(.promQL), "A PromQL expression.")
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
        legend = Legend(
            keys.optional(
                "legend", .text.takingVariables(.prose), "A name for each series, such as \"{{instance}}\"."))

        keyThatNeedsRange = keys.has("range") ? nil : step?.map { _ in "step" }
        if isInstant, ownRange != nil { keys.reject("instant", "an instant query takes no \"range\"") }
        if let ownRange, let step, ownRange / step.value > Double(StepGrid.mostSteps) {
            keys.reject("step", "Prometheus gives at most \(StepGrid.mostSteps) points; use a longer step")
        }
    }

    func following(_ range: TimeRange, asSeries: Bool) -> Self? {
        let asSeries = asSeries && !isInstant
        guard ownRange == nil, asSeries || range.isPast || QueryTiming.isUsed(in: query) else { return nil }
        var source = self
        source.followed = (range, asSeries)
        return source
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        // VictoriaMetrics keeps to our grid when told to pass its cache by. Only a server that has left the grid is
        // told so, since others may refuse a parameter that they do not know.
        var bypassesCache = false
        func fetch() throws -> Single<Reading> {
            let question = try question(at: context.services.clock.now())
            guard let grid = question.grid else { return instantValue(of: question, in: context) }
            let wasBypassing = bypassesCache
            let parameters = grid.parameters + (wasBypassing ? ["nocache=1"] : [])
            return ask("query_range", question.query, parameters, in: context).flatMap {
                guard $0.grid(askedFor: grid).isShifted, !wasBypassing else {
                    return value(of: $0, to: question.query, on: grid, in: context)
                }
                bypassesCache = true
                return try fetch()
            }
        }
        return .deferred(fetch)
    }

    private func question(at now: Timestamp) throws -> Question {
        guard let (range, asSeries) = followed else {
            let length = ownRange.map { Int($0.components.seconds) }
            let grid = length.map { StepGrid(length: $0, step: step, endingAt: now) }
            let timing = QueryTiming(range: length, step: grid?.step ?? scrape, scrape: scrape)
            return Question(query: try timing.fill(query), grid: grid)
        }
        let bounds = range.bounds(at: now)
        guard bounds.lowerBound <= now else { throw SourceError("The range lies in the future.") }
        let end = min(bounds.upperBound, now)
        let (length, least) = (max((end - bounds.lowerBound + 500) / 1000, 1), step ?? scrape)
        let timing = QueryTiming(range: length, step: QueryTiming.roundStep(for: length, atLeast: least), scrape: least)
        return Question(
            query: try timing.fill(query),
            grid: asSeries ? StepGrid(length: length, step: timing.step, endingAt: end) : nil,
            time: range.isPast ? end : nil)
    }

    private func instantValue(of question: Question, in context: SourceContext) -> Single<Reading> {
        ask("query", question.query, question.time.map { ["time=\($0 / 1000)"] } ?? [], in: context).flatMap {
            [legend] reply in
            context.offload(size: reply.size) {
                Reading(value: reply.instantValue(legend: legend), warning: reply.warning)
            }
        }
    }

    /// A grid of the server's own ends up to a step ago, and misses a series that has begun since. An instant query
    /// then gives the point for now.
    private func value(of reply: PrometheusReply, to query: String, on asked: StepGrid, in context: SourceContext)
        -> Single<Reading>
    {
        let grid = reply.grid(askedFor: asked)
        let mayLackPresent = grid.isShifted || (reply.isEmpty && grid.isCoarse)
        let present: Single<PrometheusReply?> =
            mayLackPresent ? ask("query", query, ["time=\(grid.end)"], in: context).map { $0 } : .just(nil)
        return present.flatMap { [legend] present in
            context.offload(size: reply.size) {
                let value = try reply.rangeValue(on: grid, endingWith: present, legend: legend)
                return Reading(value: value, warning: reply.warning ?? present?.warning)
            }
        }
    }

    private func ask(_ route: String, _ query: String, _ parameters: [String], in context: SourceContext)
        -> Single<PrometheusReply>
    {
        let request = request(route, ["query=\(PercentCoding.encode(query))"] + parameters, in: context)
        return context.client.send(request).flatMap { response in
            let now = context.services.clock.now()
            return context.offload(size: response.body.count) { try PrometheusReply(response, at: now) }
        }
    }

    /// A GET, which read-only proxies let through, unless it would be too long. Parameters in the configured address
    /// are kept.
    private func request(_ route: String, _ parameters: [String], in context: SourceContext) -> ClientRequest {
        let url = WebURL(endpoint.url)
        var base = url?.page ?? endpoint.url
        for ending in ["/", "/api/v1"] where base.hasSuffix(ending) { base.removeLast(ending.count) }
        let (path, own) = ("\(base)/api/v1/\(route)?", [url?.query].compactMap { $0 })
        var request = endpoint.request(accepting: "application/json", in: context)
        request.authorization =
            request.authorization ?? url?.credentials.map { .basic(username: $0.username, password: $0.password) }
        request.url = path + (own + parameters).joined(separator: "&")
        guard request.url.utf8.count > Self.longestAddress else { return request }
        (request.method, request.url) = ("POST", path + own.joined())
        request.body = Array(parameters.joined(separator: "&").utf8)
        request.headers["Content-Type"] = "application/x-www-form-urlencoded"
        return request
    }
}

extension Duration {
    /// Rounded up.
    fileprivate var wholeSeconds: Int { (milliseconds + 999) / 1000 }
}
