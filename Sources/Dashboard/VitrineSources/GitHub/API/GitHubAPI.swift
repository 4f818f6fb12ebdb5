import VitrineClient
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Asks GitHub's REST API as it wants to be asked: in turn, within its limits, and conditionally where it can.
package final class GitHubAPI {
    package static let usualTimeout = Duration.seconds(10)
    /// Replies larger than this are fetched whole each time rather than kept for their ETag.
    private static let largestKeptReply = 1 << 20

    private static let longestTurn = Duration.seconds(2)

    package let baseURL: String
    private let token: String?
    private let client: any HTTPClient
    private let workers: any Offloading
    private let queue = TurnQueue()
    private let scheduler: any SchedulerType
    private var limits: RateLimits
    private var tagged = RecentValues<String, ClientResponse>(capacity: 64)

    init(environment: [String: String], client: any HTTPClient, clock: Clock, workers: any Offloading) {
        let settings = environment.mapValues(\.stripped).filter { !$0.value.isEmpty }
        var base = settings["GITHUB_API_URL"] ?? "https://api.github.com"
        while base.hasSuffix("/") { base.removeLast() }
        baseURL = base
        token = settings["GITHUB_TOKEN"]
        self.client = client
        self.workers = workers
        scheduler = clock.scheduler
        limits = RateLimits(clock: clock)
    }

    var hasToken: Bool { token != nil }

    func isRunningLow(on bucket: RateLimits.Bucket) -> Bool { limits.isRunningLow(on: bucket) }

    /// Fetches `path` and has `read` make sense of the reply, off the loop. Disposal cancels the request.
    package func get<Value: Sendable>(
        _ path: String, query: [(name: String, value: String)] = [], timeout: Duration = usualTimeout,
        read: @escaping @Sendable (JSON, PageLinks) throws -> Value
    ) -> Single<Value> {
        let parameters = query.map { "\($0.name)=\(PercentCoding.encode($0.value))" }.joined(separator: "&")
        let url = baseURL + path + (query.isEmpty ? "" : "?" + parameters)
        let bucket: RateLimits.Bucket = path.hasPrefix("/search/") ? .search : .core
        return inTurn(.deferred { try self.send(url, from: bucket, timeout: timeout) }).flatMap {
            [workers] reply in
            workers.offload { try read(reply.gitHubValue(), PageLinks(reply.headers["Link"])) }
        }
    }

    /// GitHub punishes requests that come at once. One that hangs carries on, but stops holding up the rest.
    private func inTurn(_ request: Single<ClientResponse>) -> Single<ClientResponse> {
        queue.admit(request.asObservable(), for: Self.longestTurn, on: scheduler).asSingle()
    }

    private func send(_ url: String, from bucket: RateLimits.Bucket, timeout: Duration) throws -> Single<ClientResponse>
    {
        try limits.check(bucket)
        let kept = tagged[url]
        var headers: Headers = ["Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"]
        headers["If-None-Match"] = kept?.headers["ETag"]
        let request = ClientRequest(
            url: url, headers: headers, authorization: token.map { .bearer($0) }, timeout: timeout)
        return client.send(request).map { [self] response in
            try limits.record(response, in: bucket)
            let reply = response.status == 304 ? kept ?? response : response
            if reply.isSuccess, reply.headers["ETag"] != nil, reply.body.count <= Self.largestKeptReply {
                tagged[url] = reply
            }
            return reply
        }
    }
}

extension ClientResponse {
    /// What GitHub says about a failure. Its errors are short, so a long body is somebody else's page.
    var gitHubMessage: String? {
        guard body.count <= 8192 else { return nil }
        return (try? JSON(parsing: body))?["message"]?.string.map { String($0.prefix(200)) }
    }

    fileprivate func gitHubValue() throws -> JSON {
        guard isSuccess else { throw status == 401 ? GitHubError.badToken : .status(status, message: gitHubMessage) }
        do {
            return try JSON(parsing: body)
        } catch {
            throw GitHubError.unreadable("it is not valid JSON.")
        }
    }
}
