import VitrineClient
import VitrineJSON
import VitrineRx
import VitrineSupport

/// The routes of a Prometheus server that answer queries.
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

    /// As items with a label each. An empty `selector` takes every series, and `seconds` is nil for all time.
    func values(of label: String, among selector: String, during seconds: ClosedRange<Int>?) -> Single<Reading> {
        let match = selector.stripped.isEmpty ? [] : ["match%5B%5D=\(PercentCoding.encode(selector))"]
        let times = seconds.map { ["start=\($0.lowerBound)", "end=\($0.upperBound)"] } ?? []
        let request = request("label/\(PercentCoding.encode(label))/values", match + times, mayPost: false)
        return send(request) { response, now in
            let reply = try PrometheusReply.checked(response, at: now)
            guard reply["status"] == "success" else { throw PrometheusReply.stranger }
            let items = (reply["data"]?.array ?? []).map { ["label": $0] as JSON }
            return Reading(value: ["items": .array(items)], warning: PrometheusReply.warning(in: reply))
        }
    }

    private func ask(_ route: String, _ query: String, _ parameters: [String])
        -> Single<PrometheusReply>
    {
        send(request(route, ["query=\(PercentCoding.encode(query))"] + parameters)) { try PrometheusReply($0, at: $1) }
    }

    private func send<Value: Sendable>(
        _ request: ClientRequest, read: @escaping @Sendable (ClientResponse, Timestamp) throws -> Value
    ) -> Single<Value> {
        context.client.send(request).flatMap { [context] response in
            let now = context.now()
            return context.offload(size: response.body.count) { try read(response, now) }
        }
    }

    /// A GET, which read-only proxies let through, unless it would be too long. Parameters in the configured address
    /// are kept.
    private func request(_ route: String, _ parameters: [String], mayPost: Bool = true) -> ClientRequest {
        let url = WebURL(endpoint.url)
        var base = url?.page ?? endpoint.url
        for ending in ["/", "/api/v1"] where base.hasSuffix(ending) { base.removeLast(ending.count) }
        let (path, own) = ("\(base)/api/v1/\(route)?", [url?.query].compactMap { $0 })
        var request = endpoint.request(accepting: "application/json", timeout: context.timeout)
        request.authorization =
            request.authorization ?? url?.credentials.map { .basic(username: $0.username, password: $0.password) }
        request.url = path + (own + parameters).joined(separator: "&")
        guard mayPost, request.url.utf8.count > Self.longestAddress else { return request }
        (request.method, request.url) = ("POST", path + own.joined())
        request.body = Array(parameters.joined(separator: "&").utf8)
        request.headers["Content-Type"] = "application/x-www-form-urlencoded"
        return request
    }
}
