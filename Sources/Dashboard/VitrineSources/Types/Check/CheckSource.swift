import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// One way to try a target.
protocol Probe {
    /// A ``ClientError`` that is the target's fault means that it is down.
    func attempt(in context: SourceContext) -> Single<CheckResult>
}

/// `type: check`. A target that is down is a value like any other, and so is checked at the usual pace.
struct CheckSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(30)
    private static let longestRetryWait = Duration.seconds(10)
    private static let targets = ["url", "tcp", "ping", "dns"]
    /// The keys that go with only some targets.
    private static let ownKeys: [(targets: [String], keys: [String])] = [
        (
            ["url"],
            ["status", "contains", "absent", "json", "method", "body", "headers", "username", "password", "token"]
        ),
        (["tcp"], ["tls"]), (["dns"], ["record", "resolver", "expect"]),
        (["url", "tcp"], ["ca", "verify", "server-name", "client-certificate", "certificate-warning"]),
    ]

    let traits: SourceTraits
    private let probe: any Probe
    private let retries: Int
    private let retryWait: Duration?

    init(_ keys: ConfigKeys) {
        let (web, ping, dns) = (WebProbe(keys), PingProbe(keys), DNSProbe(keys))
        probe = ping ?? dns ?? web as any Probe
        retries =
            keys.optional("retries", .integer(in: 0...20), "How many more attempts must fail before it is down.") ?? 0
        retryWait = keys.optional(
            "retry-every", .duration(in: .milliseconds(10) ... .seconds(3600)),
            "The wait before each of those; \"every\" or 10s, whichever is less, if unset.")
        traits = SourceTraits { [retries, retryWait] in
            $0.units = ["latency": "milliseconds", "certificateDays": "days"]
            $0.levelField = "up"
            $0.measuresTime = true
            $0.retries = (retries, retryWait ?? Self.longestRetryWait)
        }
        if retryWait != nil, !keys.has("retries") { keys.reject("retry-every", "it needs \"retries\" beside it") }
        guard let target = Self.targets.filter(keys.has).only else {
            keys.reject("a check needs exactly one of \"url\", \"tcp\", \"ping\" and \"dns\"")
            return
        }
        for (targets, own) in Self.ownKeys where !targets.contains(target) {
            let names = targets.map(Suggestion.quoted).joined(separator: " or ")
            for key in own where keys.has(key) { keys.reject(key, "it goes only with \(names)") }
        }
    }

    /// Retries are part of one fetch, so that no count of failures has to outlast a restart or move between nodes.
    func json(in context: SourceContext) -> Single<JSON> {
        let wait = retryWait ?? min(context.cadence.interval ?? Self.longestRetryWait, Self.longestRetryWait)
        let once = probe.attempt(in: context).catch { error in
            guard let error = error as? ClientError, error.isTargetsFault else { throw error }
            return .just(CheckResult(fault: error.description))
        }
        func attempt(retrying count: Int) -> Single<CheckResult> {
            once.flatMap { result in
                guard result.fault != nil, count > 0 else { return .just(result) }
                return context.after(wait).asSingle().flatMap { attempt(retrying: count - 1) }
            }
        }
        var isDown = false
        return Single.deferred { [retries] in attempt(retrying: isDown ? 0 : retries) }.map { result in
            isDown = result.fault != nil
            return result.json(redactedBy: context.redactor)
        }
    }
}

extension ClientError {
    /// A target that was never tried is unknown, not down.
    fileprivate var isTargetsFault: Bool {
        switch self {
        case .badURL, .badRequest, .badFile, .offline: false
        default: true
        }
    }
}
