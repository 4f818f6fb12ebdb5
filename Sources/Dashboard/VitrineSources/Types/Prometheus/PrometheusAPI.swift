import VitrineClient
import VitrineRx
import VitrineSupport

/// The two routes of a Prometheus server that answer queries.
struct PrometheusAPI {
    /// Proxies refuse a request line of 8 KiB, which a choice of many hosts soon makes.
    private static let longestAddress = 8000

    let endpoint: Endpoint
    let context: SourceContext

    /// `time` is in seconds, and nil for now.
    func ask(_ query: String, at time: Int?) -> Single<PrometheusReply> {
        ask("query", query, time.map { ["time=\($0)"] } ?? [])
    }

    func ask(_ query: String, on grid: StepGrid, bypassingCache: Bool = false) -> Single<PrometheusReply> {
        ask("query_range", query, grid.parameters + (bypassingCache ? ["nocache=1"] : []))
    }

    private func ask(_ route: String, _ query: String, _ parameters: [String])
        -> Single<PrometheusReply>
    {
        let request = request(route, ["query=\(PercentCoding.encode(query))"] + parameters)
        return context.client.send(request).flatMap { [context] response in
            let now = context.services.clock.now()
            return context.offload(size: response.body.count) { try PrometheusReply(response, at: now) }
        }
    }

    /// A GET, which read-only proxies let through, unless it would be too long. Parameters in the configured address
    /// are kept.
    private func request(_ route: String, _ parameters: [String]) -> ClientRequest {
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
