import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: check`. A target that is down is a value like any other, and so is checked at the usual pace.
struct CheckSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(30)

    private let endpoint: Endpoint
    private let payload: Payload
    private let connectsOnly: Bool
    private let expectedStatuses: [Int]?
    private let expectedText: String?

    let traits = SourceTraits {
        $0.units = ["latency": "milliseconds", "certificateDays": "days"]
        $0.levelField = "up"
        $0.measuresTime = true
    }

    init(_ keys: ConfigKeys) {
        let url = keys.optional("url", .address, "An address that should answer.")
        let address = keys.optional(
            "tcp", .hostAndPort.takingVariables(.plain), "A HOST:PORT that should accept connections.")
        let usesTLS = keys.optional("tls", .bool, "Whether the TCP port should also show a valid certificate.") ?? false
        endpoint = Endpoint(keys, url: url ?? "\(usesTLS ? "https" : "http")://\(address ?? "")")
        payload = Payload(keys, contentType: endpoint.contentType)
        connectsOnly = address != nil
        expectedStatuses = keys.optional(
            "status", .list(of: .integer(in: 100...599), orOne: true),
            "The statuses that count as up. The default is any below 400.")
        expectedText = keys.optional("contains", .text.takingVariables(.plain), "Text that the reply must hold.")

        guard keys.has("url") != keys.has("tcp") else {
            keys.reject("a check needs either \"url\" or \"tcp\", and not both")
            return
        }
        let httpKeys = ["status", "contains", "method", "body", "headers", "username", "password", "token"]
        for key in connectsOnly ? httpKeys : ["tls"] where keys.has(key) {
            keys.reject(key, "it goes only with \"\(connectsOnly ? "url" : "tcp")\"")
        }
        for key in ["verify", "server-name", "client-certificate"] where connectsOnly && !usesTLS && keys.has(key) {
            keys.reject(key, "it needs \"tls: true\" beside it")
        }
    }

    func json(in context: SourceContext) -> Single<JSON> {
        var request = payload.added(to: endpoint.request(accepting: "*/*", in: context))
        request.connectsOnly = connectsOnly
        request.wantsCertificateExpiry = true
        request.followsRedirects = expectedStatuses?.contains { (300..<400).contains($0) } != true

        let needsBody = expectedText != nil
        return (needsBody || connectsOnly ? context.client.send(request) : context.client.head(of: request))
            .flatMap { response in
                context.offload(size: response.body.count) { [self] in fault(in: response) }.map {
                    CheckResult(response, fault: $0, now: context.services.clock.now())
                }
            }
            .catch { error in
                guard let error = error as? ClientError, error.isTargetsFault else { throw error }
                return .just(CheckResult(fault: context.redactor.redact(error.description)))
            }
            .map(\.json)
    }

    private func fault(in response: ClientResponse) -> String? {
        guard expectedStatuses?.contains(response.status) ?? (response.status < 400) else {
            let expected = expectedStatuses.map { ", not " + $0.map(String.init).joined(separator: " or ") }
            return "It answered \(response.statusInWords)\(expected ?? "").\(response.advice)"
        }
        guard let expectedText else { return nil }
        let encoding = TextEncoding(declaredBy: response.body, contentType: response.headers["Content-Type"])
        let body = TextEncoding.decode(response.body, declared: encoding)
        return body.containsBytes(of: expectedText) ? nil : "The reply lacks the expected text."
    }
}

extension HTTPClient {
    /// Hangs up before the body, which may be huge or endless.
    fileprivate func head(of request: ClientRequest) -> Single<ClientResponse> {
        stream(request).compactMap { if case .head(let head) = $0 { head } else { nil } }.take(1).asSingle()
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

extension ConfigValue where Value == String {
    fileprivate static var hostAndPort: Self {
        text.validated("expected HOST:PORT, such as db.example.com:5432 or \"[::1]:22\"") { text in
            guard !text.contains(where: "/@?#".contains), let port = WebURL("http://\(text)")?.port else {
                return false
            }
            return port > 0 && text.hasSuffix(":\(port)")
        }
    }
}
