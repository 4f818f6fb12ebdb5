import VitrineClient
import VitrineConfig
import VitrineRx
import VitrineSupport

/// `type: prometheus`
struct PrometheusSource: PolledSource {
    static let defaultInterval = Duration.seconds(30)

    private let endpoint: Endpoint
    private let query: String
    private let range: Duration?
    private let step: Duration?
    private let legend: Legend

    let traits = SourceTraits { $0.holdsSeries = true }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .url, "The server's address."))
        query = keys.required("query", .text, "A PromQL expression.")
        let lengths = Duration.seconds(1) ... .seconds(3650 * 86_400)
        range = keys.optional("range", .duration(in: lengths), "How far back to look. Without it, only now.")
        step = keys.optional("step", .duration(in: lengths), "The time between a range's points.")
        legend = Legend(keys.optional("legend", .text, "A name for each series, such as \"{{instance}}\"."))

        if step != nil, !keys.has("range") { keys.reject("step", "it needs a \"range\" beside it") }
        if let range, let step, range / step > Double(StepGrid.mostSteps) {
            keys.reject("step", "Prometheus gives at most \(StepGrid.mostSteps) points; use a longer step")
        }
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        guard let range else {
            return ask("query", [], in: context).flatMap { [legend] reply in
                context.offload(size: reply.size) {
                    Reading(value: reply.instantValue(legend: legend), warning: reply.warning)
                }
            }
        }
        // VictoriaMetrics keeps to our grid when told to pass its cache by. Only a server that has left the grid is
        // told so, since others may refuse a parameter that they do not know.
        var bypassesCache = false
        func fetch() -> Single<Reading> {
            let grid = StepGrid(range: range, step: step, endingAt: context.services.clock.now())
            let wasBypassing = bypassesCache
            return ask("query_range", grid.parameters + (wasBypassing ? ["nocache=1"] : []), in: context).flatMap {
                guard $0.grid(askedFor: grid).isShifted, !wasBypassing else {
                    return value(of: $0, on: grid, in: context)
                }
                bypassesCache = true
                return fetch()
            }
        }
        return .deferred(fetch)
    }

    /// A grid of the server's own ends up to a step ago, and misses a series that has begun since. An instant query
    /// then gives the point for now.
    private func value(of reply: PrometheusReply, on asked: StepGrid, in context: SourceContext) -> Single<Reading> {
        let grid = reply.grid(askedFor: asked)
        let mayLackPresent = grid.isShifted || (reply.isEmpty && grid.isCoarse)
        let present: Single<PrometheusReply?> =
            mayLackPresent ? ask("query", ["time=\(grid.end)"], in: context).map { $0 } : .just(nil)
        return present.flatMap { [legend] present in
            context.offload(size: reply.size) {
                let value = try reply.rangeValue(on: grid, endingWith: present, legend: legend)
                return Reading(value: value, warning: reply.warning ?? present?.warning)
            }
        }
    }

    private func ask(_ route: String, _ parameters: [String], in context: SourceContext) -> Single<PrometheusReply> {
        context.client.send(request(route, parameters, in: context)).flatMap { response in
            let now = context.services.clock.now()
            return context.offload(size: response.body.count) { try PrometheusReply(response, at: now) }
        }
    }

    /// A GET, which read-only proxies let through. Parameters in the configured address are kept.
    private func request(_ route: String, _ parameters: [String], in context: SourceContext) -> ClientRequest {
        let url = WebURL(endpoint.url)
        var base = url?.page ?? endpoint.url
        for ending in ["/", "/api/v1"] where base.hasSuffix(ending) { base.removeLast(ending.count) }
        let parameters = [url?.query].compactMap { $0 } + ["query=\(PercentCoding.encode(query))"] + parameters
        var request = endpoint.request(accepting: "application/json", in: context)
        request.authorization =
            request.authorization ?? url?.credentials.map { .basic(username: $0.username, password: $0.password) }
        request.url = "\(base)/api/v1/\(route)?\(parameters.joined(separator: "&"))"
        return request
    }
}
