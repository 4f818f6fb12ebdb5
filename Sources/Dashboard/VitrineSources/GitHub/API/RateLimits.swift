import VitrineClient
import VitrineFormats
import VitrineSupport

/// Remembers what GitHub has said about its limits, so that no request is sent that it would refuse.
struct RateLimits {
    enum Bucket: CaseIterable {
        case search, core
    }

    private static let longestPause = 3600

    private let clock: Clock
    /// In the scheduler's time, which does not jump.
    private var closedUntil: [Bucket: Duration] = [:]
    private var lowUntil: [Bucket: Duration] = [:]
    private var refusalsInARow = 0

    init(clock: Clock) { self.clock = clock }

    /// Whether less than half of the bucket is left.
    func isRunningLow(on bucket: Bucket) -> Bool { lowUntil[bucket, default: .zero] > clock.scheduler.now }

    /// Throws while the bucket is closed.
    func check(_ bucket: Bucket) throws(GitHubError) {
        let wait = closedUntil[bucket, default: .zero] - clock.scheduler.now
        guard wait > .zero else { return }
        let seconds = Int((wait + .milliseconds(999)).components.seconds)
        throw .rateLimited(until: clock.now() + seconds * 1000, wait: wait)
    }

    /// Takes note of a reply's headers, and throws if the reply is a refusal on account of a limit.
    mutating func record(_ response: ClientResponse, in bucket: Bucket) throws(GitHubError) {
        let remaining = response.number("x-ratelimit-remaining")
        let reset = timeUntilReset(in: response).map { clock.scheduler.now + $0 }
        if let remaining, let limit = response.number("x-ratelimit-limit") {
            lowUntil[bucket] = remaining < limit / 2 ? reset : nil
        }
        guard response.isRateLimitRefusal else {
            refusalsInARow = 0
            if remaining == 0 { close(bucket, until: reset) }
            return
        }

        let asked = response.number("retry-after").map { pause(seconds: $0) }
        if remaining == 0, let end = asked ?? reset {
            close(bucket, until: end)
        } else {
            // A secondary limit is on the caller, whatever it asks for.
            let end = asked ?? pause(seconds: 60 << min(refusalsInARow, 6))
            for bucket in Bucket.allCases { close(bucket, until: end) }
            refusalsInARow += 1
        }
        close(bucket, until: pause(seconds: 1))
        try check(bucket)
    }

    private mutating func close(_ bucket: Bucket, until end: Duration?) {
        closedUntil[bucket] = max(closedUntil[bucket, default: .zero], end ?? .zero)
    }

    private func pause(seconds: Int) -> Duration { clock.scheduler.now + .seconds(min(seconds, Self.longestPause)) }

    /// Goes by GitHub's clock if ours is plainly wrong. Otherwise ours is the finer.
    private func timeUntilReset(in response: ClientResponse) -> Duration? {
        guard let reset = response.number("x-ratelimit-reset") else { return nil }
        let ours = clock.now()
        let theirs = response.headers["Date"].flatMap(DateText.milliseconds) ?? ours
        let now = abs(theirs - ours) > 5000 ? theirs : ours
        return min(.seconds(reset) - .milliseconds(now), .seconds(Self.longestPause))
    }
}

extension ClientResponse {
    fileprivate func number(_ header: String) -> Int? { headers[header].flatMap { UInt32($0) }.map(Int.init) }

    /// A 403 may also mean that the token lacks a permission.
    fileprivate var isRateLimitRefusal: Bool {
        guard status == 403 else { return status == 429 }
        let message = gitHubMessage?.lowercased() ?? ""
        return number("x-ratelimit-remaining") == 0 || headers["retry-after"] != nil
            || message.contains("rate limit") || message.contains("abuse detection")
    }
}
