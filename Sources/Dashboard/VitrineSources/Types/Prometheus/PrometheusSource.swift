import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: prometheus`
struct PrometheusSource: PolledJSONSource {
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

    func json(in context: SourceContext) -> Single<JSON> {
        .deferred { [legend] in
            let now = context.services.clock.now()
            let grid = range.map { StepGrid(range: $0, step: step, endingAt: now) }
            return context.client.send(request(on: grid, in: context)).flatMap { response in
                context.offload {
                    let reply = try PrometheusReply(response, at: now)
                    return try grid.map { try reply.rangeValue(on: $0, legend: legend) }
                        ?? reply.instantValue(legend: legend)
                }
            }
        }
    }

    /// A GET, which read-only proxies let through. Parameters in the configured address are kept.
    private func request(on grid: StepGrid?, in context: SourceContext) -> ClientRequest {
        let url = WebURL(endpoint.url)
        var base = url?.page ?? endpoint.url
        for ending in ["/", "/api/v1"] where base.hasSuffix(ending) { base.removeLast(ending.count) }
        let parameters =
            [url?.query].compactMap { $0 } + ["query=\(PercentCoding.encode(query))"] + (grid?.parameters ?? [])
        var request = endpoint.request(accepting: "application/json", in: context)
        request.authorization =
            request.authorization ?? url?.credentials.map { .basic(username: $0.username, password: $0.password) }
        request.url = "\(base)/api/v1/\(grid == nil ? "query" : "query_range")?\(parameters.joined(separator: "&"))"
        return request
    }
}
